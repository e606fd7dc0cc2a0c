/** Swahili. This translation is model-written, and no native speaker has reviewed it. */

import figures from "../figures.json";
import type { PrivacyTexts } from "./en";

const privacy: PrivacyTexts = {
  summary:
    "Spoons haina akaunti, matangazo wala vifuatiliaji, na ukurasa huu hauwasiliani na tovuti nyingine. Wewe ni msimbo wa nasibu unaohifadhiwa na kivinjari chako.",
  topics: [
    {
      title: "Kila mtu anaweza kuona",
      lines: [
        "Kitambulisho chako, na jina lako, ambalo unachaguliwa usipochagua mwenyewe.",
        "Takwimu na mfululizo wako, na kila mechi iliyoisha: ilianza lini, ilichukua muda gani, alama zake, na nani mwingine alikuwemo.",
        `Kwa siku ${figures.replayDays}, marudio ya mechi iliyoisha, pamoja na kila hatua na wakati wake.`,
      ],
    },
    {
      title: "Wachache tu wanaweza kuona",
      lines: [
        "Jina lako klabuni: wanachama wake. Yeyote mwenye msimbo anaweza kujiunga na klabu iliyo wazi. Mratibu anaweza pia kutengeneza ufunguo unaoonyesha majina, mbao na msimamo wa mashindano yake kwa yeyote aliye nao, au kwenye tovuti.",
        "Msimamo na marudio ya mashindano, pamoja na jina na uso wako: wanachama wa klabu hiyo, na walio chumbani yanapoonyeshwa. Hayako wazi kwa wote wala hayahesabiwi ubaoni.",
        "Orodha ya marafiki zako, klabu zako, maelezo ya kocha kuhusu mechi zako, na muhtasari wa muda wako wa kunyakua na kupitisha: wewe.",
        "Ripoti unayotoa: anayeendesha tovuti hii. Mchezaji haambiwi.",
        "Anayeendesha tovuti hii anaweza kusoma yote yaliyohifadhiwa. Muda wako unaweza kukaguliwa pia, ili programu zisiingie kwenye ubao.",
      ],
    },
    {
      title: "Huhifadhiwa kwa muda gani",
      lines: [
        "Jina, matokeo, marafiki, majina ya klabuni na uamuzi wowote wa msimamizi kukuhusu: hadi ufute data yako.",
        `Mchezaji asiyecheza kamwe husahauliwa baada ya siku ${figures.idleDays}, isipokuwa yuko kwenye klabu ambayo mtu amewahi kucheza.`,
        `Hatua, ucheleweshaji na mapumziko ya mechi: siku ${figures.replayDays}. Mechi isiyoisha na isiyohesabiwa, au meza: saa ${figures.unfinishedHours} baada ya kutumika mwisho.`,
        "Nafasi yako katika mashindano yaliyoisha: hadi uondoke klabuni, klabu ifutwe, au ufute data yako.",
        "Ripoti: hadi msimamizi aishughulikie.",
        "Ukifuta data yako, kitambulisho chako cha zamani kinabaki, pamoja na wakati, kama msimamizi alikuwa amekificha, na klabu zilizokuwa zimekiondoa.",
        `Marudio ya mechi na marafiki au ya mashindano pia yanabaki kwa siku zake ${figures.replayDays}, bila jina lako. Nakala za akiba na kumbukumbu hudumu kadiri anayeendesha tovuti anavyozitunza.`,
      ],
    },
    {
      title: "Mtandao na kivinjari chako",
      lines: [
        "Anwani yako ya mtandao huhesabiwa kwa muda ili kuzuia maombi mengi mno, na haihifadhiwi na data yako. Seva ya tovuti inaweza kuiandika ombi likishindwa.",
        "Kumbukumbu ina mstari kwa kila mechi iliyoisha, wenye kitambulisho chako, ucheleweshaji na mapumziko.",
        "Kivinjari chako huhifadhi msimbo wako wa siri, mipangilio na ulipofikia kwenye mechi zisizoisha. Kidakuzi cha dakika moja hupeleka msimbo kwenye tovuti hii, ambayo haiuhifadhi.",
        `Baadhi ya vivinjari hufuta yote hayo usipokuja kwa wiki moja. Kwa hiyo kidakuzi kingine huhifadhi msimbo wa siri wa kila mchezaji wa kifaa hiki, kwa siku ${figures.cookieDays} tangu ulipokuja mwisho. Ni ukurasa wa tovuti hii tu unaoweza kuiomba. Kumfuta au kumwondoa mchezaji huondoa msimbo wake.`,
      ],
    },
  ],
  contact: "Anayeendesha tovuti hii",
  noContact: "Hajatoa anwani. Muulize aliyekutumia kiungo.",
  yours: "Data yako",
  download: "Pakua data yangu",
  downloadHint: "Faili moja ya JSON. Inataja kila mechi, na hatua zake ziko kwenye marudio.",
  downloaded: "Upakuaji umeanza.",
  toDelete: "Ifute kwenye Mipangilio",
};

export default privacy;
