/** The help page in Swahili. It is model-written, and no native speaker has reviewed it. */

import figures from "../figures.json";
import type { HelpTexts } from "./en";

const { spoons, pig } = figures.seats;

const help: HelpTexts = {
  before: [
    {
      title: "Sheria",
      lines: [
        "Kila mtu anashika karata nne. Katikati kuna vijiko, pungufu kwa kimoja kuliko wachezaji.",
        "Okota karata ya tano, kisha pitisha yoyote kwenda kushoto. Hakuna zamu, kwa hiyo fanya haraka.",
        "Ukipata nne sawa, nyakua kijiko. Kimoja kikienda, yeyote anaweza kunyakua.",
        `Anayekosa kijiko anapoteza moja kati ya maisha ${figures.lives}. Anayebaki mwisho anashinda.`,
        "Mgawaji anachukua kutoka akiba, na aliye kulia kwake anaweka kwenye rundo la kutupa. Aliyenyakua kijiko cha kwanza ndiye mgawaji anayefuata.",
      ],
    },
    {
      title: "Vidhibiti",
      lines: [
        "Gusa karata, au bonyeza 1 hadi 5, ili kuipitisha.",
        "Gusa kijiko, au bonyeza Space, ili kunyakua.",
        "P inasitisha na kuendeleza. Enter inaenda mgawo unaofuata. H inasoma karata zako kwa kisoma skrini.",
      ],
    },
  ],
  after: [
    {
      title: "Pig",
      lines: [
        `Pig ni ya wachezaji ${pig.least} hadi ${pig.most}. Ina namba moja kwa kila mchezaji, bila akiba wala vijiko.`,
        "Kila mtu anashika karata nne. Pitisha moja kushoto, kisha okota moja kutoka kulia. Vitufe 1 hadi 4 hupitisha.",
        "Ukipata nne sawa, gusa pua yako: gusa pua ya nguruwe, au bonyeza Space. Haitoi sauti, kwa hiyo ziangalie nyuso, na umwige yeyote anayefanya hivyo.",
        "Wa mwisho kuiga anapata herufi, na anayekamilisha neno anatolewa. Ni M-B-U kwa maisha matatu, na K-O-N-D-O-O kwa sita.",
        "Wachezaji wawili wa mwisho hutumia akiba na kupitisha moja kati ya karata tano, la sivyo wangeweza kusubiri milele.",
        "Alama na sheria za ziada ni kama za Spoons.",
      ],
    },
    {
      title: "Kila siku",
      lines: [
        "Wote wanapata karata zilezile, kwa kasi ya Kawaida. Mpya hufunguliwa usiku wa manane, saa za UTC.",
        "Jaribio lako la kwanza la siku ndilo pekee linalohesabiwa. Unaweza kuliacha na kurudi.",
        `Anza Kila siku ndani ya saa ${figures.streakHours} tangu iliyopita ili kudumisha mfululizo wako, ushinde usishinde.`,
        "Lengo ni alama ambazo mfano wa kompyuta wa mchezaji wa kawaida hupata kwa karata za siku hiyo. Linaonyesha ugumu wa siku.",
        "Alama zikiwa sawa, aliyetumia muda mfupi zaidi anatangulia.",
      ],
    },
    {
      title: "Na marafiki",
      lines: [
        `Tengeneza meza na utume kiungo chake. Ina hadi viti ${spoons.most} kwa Spoons na ${pig.most} kwa Pig, vya watu au kompyuta, na haihesabiwi ubaoni. Wengine wanaweza kutazama.`,
        `Kwa “Atokaye”, mechi inaisha mara mtu anapotolewa, na mwenye alama nyingi anashinda. Ndivyo ilivyo kuanzia viti ${figures.firstOutFrom}, ili mtu asikae bure.`,
        `Mechi hizi hazisitishwi. Ukiondoka kwenye ukurasa, au ukikawia kupitisha kwa sekunde ${figures.dawdlingSeconds}, kompyuta inakuchezea hadi urudi.`,
        "Mitandao ya haraka hucheleweshwa ilingane na ule wa polepole zaidi, ili mtu asiwe na faida.",
        `Mechi yoyote iliyoisha inaweza kutazamwa tena, karata zikiwa wazi, kwa siku ${figures.replayDays}. Marudio ya Kila siku hufunguliwa ubao wake ukifungwa.`,
      ],
    },
    {
      title: "Mashindano",
      lines: [
        `Bonyeza “Mashindano” na uonyeshe ukurasa huo ukutani. Hadi watu ${figures.clubMembers} huskani msimbo wake, huandika jina, na kucheza wote kwa pamoja.`,
        `Kila raundi ni dakika ${figures.tournament.roundMinutes}, kwenye meza mpya, na hakuna anayetolewa. Kisha ${figures.tournament.finalists} bora hucheza fainali ya maisha 1, inayoamua nafasi za kwanza.`,
        "Aliyechelewa hucheza kuanzia raundi ijayo. Usipokuwepo kompyuta hukuchezea, lakini haikupatii alama.",
        "Mashindano ni ya klabu, nayo huhifadhi msimamo wake. Hayako wazi kwa wote wala hayahesabiwi ubaoni.",
      ],
    },
    {
      title: "Klabu",
      lines: [
        `Klabu hulipa darasa, familia au ofisi ya hadi watu ${figures.clubMembers} ubao wake wa Kila siku. Anzisha moja, ushiriki kiungo, QR au msimbo wake.`,
        "Kujiunga kunahitaji jina tu, na hakuna aliye nje ya klabu anayeliona.",
        "Mnatumia kifaa kimoja? Bonyeza “Si wewe?” kwenye ukurasa wa mwanzo ili kuongeza mchezaji, na kila mmoja awe na Kila siku na mfululizo wake.",
      ],
    },
    {
      title: "Sheria zetu za ziada",
      lines: [
        `Ukinyoosha mkono mapema mno, huwezi kunyakua kwa sekunde ${figures.earlyReachSeconds}.`,
        `Vijiko vilivyobaki sekunde ${figures.scrambleSeconds} baada ya cha kwanza kwenda hugawanywa kwa kura.`,
        `Mtandao ukichelewa, hadi milisekunde ${figures.fairRoundTripMs} kwenda na kurudi, kompyuta hucheleweshwa vilevile.`,
        `Mechi ya peke yako husitishwa ukiondoka kwenye ukurasa, au ukikawia kupitisha kwa sekunde ${figures.idleSeconds}. Karata ya kwanza baada ya kusitisha huchelewa kidogo.`,
        "Kompyuta haiwezi kuona karata zako.",
      ],
    },
    {
      title: "Vidokezo",
      lines: [
        "Chagua namba moja mapema na uachilie nyingine zote. Kupitisha haraka ni bora kuliko kufikiri sana.",
        "Vitupie jicho vijiko baada ya kila karata. Huhitaji karata nzuri ili kunusurika.",
        "Ukiwa mgawaji daima una karata inayofuata, kwa hiyo ongoza kasi.",
        "Magharibi ana mikono myepesi, Kaskazini ana macho makali, na Mashariki mara nyingi husahau kuinua macho.",
      ],
    },
    {
      title: "Historia",
      lines: [
        "Kulingana na Wikipedia, Spoons ilitokana na Pig, mchezo unaopendwa na watoto uliochezwa Marekani tangu mwanzoni mwa miaka ya 1900. Pig haihitaji vijiko: unagusa pua yako, na wa mwisho kukuiga anashindwa.",
        "Toleo liitwalo Spoof, la vibiringo vya uzi au vijiko, liliandikwa mwaka 1946, na jina Spoons mwaka 1990. Richard L. Frey alidhani Pig ilitokana na Vive l’Amour, inayojulikana tangu 1821.",
        "Tunafuata toleo lenye akiba na maisha matatu linaloelezwa na pagat.com, ila jambo moja: huko unapitisha kwanza na hushiki kamwe karata tano.",
      ],
    },
  ],
};

export default help;
