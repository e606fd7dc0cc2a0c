/** What is said at the table and in the lesson, in model-written Swahili. */

import figures from "../figures.json";
import first from "../texts/sw";
import type { TableTexts } from "./en";

const texts: TableTexts = {
  ranks: { A: "ree", T: "10", J: "ghulamu", Q: "malkia", K: "mfalme" },
  suits: { C: "karanga", D: "kisu", H: "kopa", S: "shupaza" },
  card: (rank, suit) => `${rank} ya ${suit}`,

  table: {
    ...first.table,
    title: "Meza",
    deal: (number) => `Mgawo ${number}`,
    dealer: "Mgawaji",
    stock: "Akiba",
    discards: "Za kutupa",
    out: "Nje",
    points: "alama",
    pending: "alama zinakuja",
    lives: (n) => `maisha ${n}`,
    pile: (n) => (n === 1 ? "karata 1 inasubiri" : `karata ${n} zinasubiri`),
    hand: "Karata zako",
    pass: (card) => `Pitisha ${card}`,
    emptySlot: "Bado hakuna karata",
    isNew: "Mpya",
    habits: ["Napitisha upesi zaidi!", "Naitikia upesi zaidi!", "Nasahau kutazama…"],
    pause: "Sitisha",
    sound: "Sauti",
    duel: "Pambano la mwisho",
    getReady: "Jiandae…",
    tapToPass: "Gusa karata ili kuipitisha",
    waiting: "Unasubiri karata…",
    slowLink: "Mtandao ni wa polepole: kompyuta ina faida",
    paused: "Imesitishwa",
    pausedIdle: "Bado upo? Mechi inakusubiri.",
    pausedHidden: "Mechi ilikusubiri ulipokuwa mbali.",
    leave: "Ondoka kwa sasa",
    pauseFollows: "Itasitishwa baada ya kinyang’anyiro…",
    connecting: "Inaunganisha…",
    unreachable: "Mchezo haupatikani",
    stillTrying: "Bado inajaribu. Angalia mtandao wako.",
    reconnecting: "Inaunganisha tena…",
    matchWaits: "Mechi yako itakusubiri.",
    elsewhere: "Mechi hii imefunguliwa kwingine",
    playHere: "Cheza hapa",
    missing: "Mechi hii haiwezi kufunguliwa",
    missingWhy: "Ni ya mchezaji mwingine, au iliachwa kwa muda mrefu mno.",
  },

  deal: {
    outcomes: {
      first: "Umewahi kwanza!",
      four: "Nawe una nne sawa!",
      safe: "Uko salama!",
      close: "Umeponea chupuchupu!",
      drawn: "Umebahatika!",
      out: "Umetolewa",
    },
    gaps: { beforeYou: "kabla yako", afterYou: "baada yako", afterFirst: "baada ya wa kwanza" },
    youLost: "Umeshindwa mgawo huu",
    lost: (name) => `${name} ameshindwa mgawo huu`,
    isOut: (name) => `${name} ametolewa`,
    fourOfAKind: "Nne sawa",
    drawn: "Kwa kura",
    earned: (points) => `Alama +${points}`,
    next: "Mgawo unaofuata",
  },

  lesson: {
    title: "Jifunze kucheza",
    steps: {
      pass: "Unatafuta nne sawa, na una 7 tatu. Pitisha karata isiyo 7.",
      keepSevens: "Baki na 7 zako! Pitisha karata nyingine.",
      passAgain: "Vizuri. Hakuna zamu, kwa hiyo pitisha tena mara moja.",
      grab: "7 nne! Sasa nyakua kijiko.",
      tooEarly: "Mapema mno! Unahitaji nne sawa, au kijiko kiwe kimeenda. Pitisha karata.",
      grabbed: "Ni chako! Sasa wote wanaweza kunyakua, na kijiko kimoja kimepungua.",
      eastLoses: "Mashariki amekosa kijiko, kwa hiyo anapoteza maisha.",
      watch: "Mgawo mpya. Endelea kupitisha, lakini viangalie vijiko.",
      follow: "Kijiko kimeenda! Nyakua kimoja, hata bila nne sawa.",
      done: "Hiyo ndiyo Spoons!",
    },
    keys: { pass: "Tumia 1–5.", grab: "Bonyeza Space.", follow: "Bonyeza Space." },
    doneHint: `Una maisha ${figures.lives}, na anayebaki mwisho anashinda. Jaribu mechi dhidi ya kompyuta ya polepole.`,
    practise: "Fanya mazoezi Polepole",
    leave: "Ondoka kwenye somo",
  },
};

export default texts;
