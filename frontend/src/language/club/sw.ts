/** Swahili. This translation is model-written, and no native speaker has reviewed it. */

import figures from "../figures.json";
import type { ClubTexts } from "./en";

const club: ClubTexts = {
  about:
    "Kiungo kimoja kwa darasa, familia au ofisi, chenye ubao wake wa Kila siku. Hakuna anayehitaji akaunti.",
  yours: "Klabu zako",
  make: "Anzisha klabu",
  name: "Jina la klabu",
  defaultName: "Klabu yetu",
  defaultNickname: "Mratibu",
  nickname: "Jina lako klabuni",
  nicknameHint: "Wanachama wa klabu tu ndio wanaoliona. Jina la kwanza linatosha.",
  haveCode: "Jiunge kwa msimbo",
  invited: "Umealikwa! Andika jina ili ucheze na klabu hii, na uwe kwenye ubao wake.",
  join: "Jiunge na klabu",
  playingAs: (name) => `Wewe ni ${name}.`,
  members: (n) => (n === 1 ? "Mwanachama 1" : `Wanachama ${n}`),
  refusals: {
    no_such_club: "Hakuna klabu yenye msimbo huo. Muulize mratibu, huenda ameubadilisha.",
    club_gone: "Klabu hiyo imefutwa, au humo tena.",
    malformed: `Huo si msimbo wa klabu. Msimbo una herufi na tarakimu ${figures.clubCodeLength}, bila A, E wala U.`,
    no_such_member: "Hayumo tena klabuni.",
    not_a_member: "Wewe si mwanachama wa klabu hii.",
    not_an_organiser: "Ni mratibu tu anayeweza kufanya hivyo.",
    removed_from_club: "Mratibu amekuondoa kwenye klabu hii.",
    club_closed: "Klabu hii haipokei wanachama wapya. Mwombe mratibu aifungue.",
    club_full: `Klabu hii imejaa: ina wanachama ${figures.clubMembers}.`,
    too_many_clubs: `Tayari uko katika klabu ${figures.clubsEach}. Ondoka kwenye moja kwanza.`,
    nickname_taken: "Mtu mwingine klabuni ana jina hilo. Jaribu kuongeza herufi.",
    last_organiser: "Wewe ndiye mratibu pekee. Teua mwingine kwanza, au ufute klabu.",
    range_backward: "Kipindi hicho kimegeuka: siku ya mwisho iko kabla ya siku ya kwanza.",
    range_too_long: `Kipindi hakiwezi kuzidi siku ${figures.rangeDays}.`,
  },

  views: { board: "Ubao", invite: "Alika", members: "Watu", settings: "Mipangilio" },
  periods: {
    today: "Leo",
    "this-week": "Wiki",
    "this-month": "Mwezi",
    "all-time": "Muda wote",
  },
  parOver: (days) => `Ni jumla ya siku ${days}.`,
  range: "Chagua siku",
  from: "Siku ya kwanza",
  to: "Siku ya mwisho",
  show: "Onyesha",
  download: "Pakua lahajedwali",
  byMember: "Safu kwa kila mwanachama",
  byDay: "Safu kwa kila mwanachama na siku",
  startTable: "Anzisha meza",
  joinTable: (name) => `Jiunge na meza ya ${name}`,
  projector: "Onyesha kwa projekta",

  closed: "Haipokei wanachama wapya",
  scan: "Skani ili ujiunge",
  orEnter: (site) => `Au nenda ${site} uweke msimbo huu:`,
  callToPlay:
    "Jiunge, kisha ubonyeze “Cheza Kila siku”. Wote wanapata karata zilezile, na alama zitaonekana hapa.",
  played: (played, of) => `${played} kati ya ${of} wamecheza`,
  keep: "Tunza ufunguo wako wa klabu hii",
  keepHint:
    "Hakuna akaunti, kwa hiyo ni kivinjari hiki tu kinachojua kuwa wewe ni mratibu. Hifadhi msimbo wako wa kuhamisha ili uweze kurudi kwa kifaa chochote. Uweke siri, usiuonyeshe kwa projekta.",

  organiser: "Mratibu",
  change: (name) => `Badilisha ${name}`,
  theirNickname: "Jina klabuni",
  saved: "Imehifadhiwa.",
  promote: "Mfanye mratibu",
  demote: "Asiwe mratibu",
  promoteSure: (name) => `Umfanye ${name} kuwa mratibu? Ataweza kumwondoa yeyote, na kufuta klabu.`,
  removeSure: (name) => `Umwondoe ${name}? Hataweza kurudi hadi umruhusu.`,
  removed: "Walioondolewa",
  removedHint: "Majina yao ya klabuni yamefutwa. Haya ni ya wazi, wa karibuni kwanza.",
  readmit: "Mruhusu arudi",
  settings: "Mipangilio ya klabu",
  newcomers: "Wanachama wapya",
  joining: { open: "Ruhusu", closed: "Zuia" },
  replaceCode: "Badilisha msimbo",
  replaceSure:
    "Ubadilishe msimbo? Msimbo, kiungo na QR za zamani hazitafanya kazi. Wanachama watabaki.",
  leave: "Ondoka klabuni",
  leaveSure: "Uondoke klabuni? Matokeo yako yatabaki.",
  delete: "Futa klabu",
  deleteSure: "Ufute klabu kwa wote? Wanachama watabaki na matokeo yao. Hili haliwezi kutenduliwa.",
};

export default club;
