/** Swahili. This translation is model-written, and no native speaker has reviewed it. */

import { ADJECTIVES, ANIMALS } from "../names/sw";
import type { Texts } from "./en";

const texts: Texts = {
  tagline: ["Pata nne sawa.", "Nyakua kijiko.", "Usiwe wa mwisho."],
  seats: { south: "Wewe", west: "Magharibi", north: "Kaskazini", east: "Mashariki" },
  games: { spoons: "Spoons", pig: "Pig" },
  speeds: { slow: "Polepole", normal: "Kawaida", fast: "Haraka" },
  seconds: (figure) => `sek\u00a0${figure}`,
  generatedName: (adjective, animal, number) =>
    `${ANIMALS[animal] ?? animal} ${ADJECTIVES[adjective] ?? adjective} ${number}`,

  home: "Mwanzo",
  back: "Rudi",
  loading: "Inapakia…",
  working: "Subiri kidogo…",
  loadFailed: "Haikupakia.",
  partFailed: "Sehemu fulani haikupakia.",
  actionFailed: "Haikufanikiwa.",
  unanswered: "Hakuna jibu lililofika, kwa hiyo huenda haikufanikiwa. Jaribu tena.",
  failures: {
    offline: "Angalia mtandao wako.",
    slow: "Jibu linachelewa mno.",
    down: "Seva haijibu kwa sasa.",
    busy: "Seva ina shughuli nyingi. Subiri dakika moja.",
    portal: "Jibu halikutoka kwa Spoons. Huenda Wi-Fi hii inakutaka uingie kwanza.",
    refused: "Huenda kiungo kimekatika.",
    deleted: "Mchezaji huyo alifutwa.",
  },
  retry: "Jaribu tena",
  storageBlocked:
    "Kivinjari hiki hakiruhusu Spoons kuhifadhi chochote. Unaweza kucheza, lakini jina na mfululizo wako vinaweza kupotea ukifunga au kupakia upya ukurasa.",

  start: {
    daily: "Kila siku",
    playDaily: "Cheza Kila siku",
    resumeDaily: "Endelea na Kila siku",
    finishYesterday: "Maliza Kila siku iliyopita",
    replayDaily: "Kila siku tena",
    dayAgain: (day) => `${day} tena`,
    sameForAll: "Karata zilezile kwa wote",
    oneTry: "Karata zilezile kwa wote · jaribio moja",
    result: "Matokeo ya leo",
    resultHint: "Tazama na ushiriki",
    unranked: "Haihesabiwi",
    newGame: "Mchezo Mpya",
    practice: "Mazoezi",
    playPig: "Cheza Pig dhidi ya kompyuta",
    speed: "Kasi ya kompyuta",
    resume: "Endelea na mechi yako",
    resumeOlder: "Endelea na mechi ya awali",
    learn: "Jifunze kucheza",
    learnHint: "Ni nusu dakika tu",
    next: (left, at) => `Kila siku ijayo baada ya ${left}, saa ${at}`,
    streak: (days) => `Siku ${days} mfululizo`,
    haveCode: "Umewahi kucheza? Weka msimbo wako wa kuhamisha",
    faults: {
      offline: "Mchezo haupatikani. Angalia mtandao wako kisha ujaribu tena.",
      busy: "Mechi haiwezi kuanza sasa hivi. Jaribu tena baada ya muda mfupi.",
      closed: "Siku hiyo haiko wazi kuchezwa.",
    },
  },

  table: {
    resume: "Endelea",
  },

  party: {
    playWithFriends: "Cheza na marafiki",
    haveCode: "Weka msimbo",
    player: (number) => `Mchezaji ${number}`,
    bot: (number) => `Kompyuta ${number}`,
    back: "Rudi mezani",
  },

  clubs: {
    title: "Klabu",
    about: "Kwa darasa, familia au ofisi",
    yours: "Ubao wa klabu yako",
    tournament: "Mashindano",
    wholeRoom: "Wote kwa pamoja",
  },

  players: {
    title: "Wachezaji wa kifaa hiki",
    about: "Kila mchezaji ana Kila siku, mfululizo, klabu na mechi zake.",
    now: "Anacheza sasa",
    add: "Ongeza mchezaji",
    switch: "Badilisha mchezaji",
    playingAs: (name) => `Unacheza kama ${name}.`,
    notYou: "Si wewe?",
    forget: (name) => `Mwondoe ${name}`,
    forgetSure: (name) =>
      `Umwondoe ${name} kwenye kifaa hiki? Ni msimbo huu wa kuhamisha tu unaoweza kumrudisha:`,
    deleted: {
      playing: "Mchezaji wako alifutwa, kwa hiyo sasa wewe ni mchezaji mpya.",
      other: "Mchezaji mwingine wa kifaa hiki alifutwa, na hayupo tena kwenye orodha.",
    },
  },

  challenge: {
    title: "Changamoto",
    news: "Changamoto yako imejibiwa",
    answers: (n) => (n === 1 ? "Jibu 1" : `Majibu ${n}`),
  },

  board: {
    title: "Ubao wa viongozi",
    you: "wewe",
  },

  menu: {
    title: "Menyu",
    waiting: (n) => `Menyu, mengine yanayokusubiri: ${n}`,
  },

  settings: {
    title: "Mipangilio",
  },
};

export default texts;
