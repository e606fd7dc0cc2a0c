/** Swahili. This translation is model-written, and no native speaker has reviewed it. */

import type { GameTexts } from "./en";

const games: GameTexts = {
  spoons: {
    grab: "Nyakua kijiko",
    keys: (cards) => `1–${cards} pitisha · Space nyakua`,
    hasFour: "Nne sawa! Nyakua kijiko!",
    safe: "Una kijiko!",
    tooEarly: "Mapema mno: huna nne sawa, na vijiko vyote vipo. Subiri…",
    scramble: "Kijiko kimeenda!",
    youLost: "Umepoteza maisha",
    lost: (name) => `${name} amepoteza maisha`,
    last: "Kijiko cha mwisho",
    youWereLast: "Umepata kijiko cha mwisho.",
    wasLast: (name) => `${name} amepata kijiko cha mwisho.`,
    inTime: "Kijiko kimepatikana",
    tooLate: "Bila kijiko",
    howLost: (name) => `${name} alipata nne sawa, nawe ukakosa kijiko.`,
    fours: "Vijiko kwa nne sawa",
    howToPlay: [
      "Kila ukishika karata tano, gusa moja ili kuipitisha. Hakuna zamu.",
      "Ukipata nne sawa, gusa kijiko. Kimoja kikienda, nyakua kimoja hata bila nne sawa.",
      "Anayekosa kijiko anapoteza maisha.",
    ],
  },
  pig: {
    grab: "Gusa pua yako",
    keys: (cards) => `1–${cards} pitisha · Space gusa pua`,
    hasFour: "Nne sawa! Gusa pua yako!",
    safe: "Unagusa pua yako!",
    tooEarly: "Mapema mno: huna nne sawa, na hakuna aliyegusa pua.",
    scramble: "Pua imeguswa!",
    youLost: "Umepata herufi",
    lost: (name) => `${name} amepata herufi`,
    last: "Wa mwisho kuwahi",
    youWereLast: "Umekuwa wa mwisho kuwahi.",
    wasLast: (name) => `${name} amekuwa wa mwisho kuwahi.`,
    inTime: "Kuiga kwa wakati",
    tooLate: "Wa mwisho",
    howLost: (name) => `${name} alipata nne sawa, nawe ukawa wa mwisho kuiga.`,
    fours: "Pua kwa nne sawa",
    howToPlay: [
      "Kila ukishika karata nne, gusa moja ili kuipitisha. Hakuna zamu.",
      "Ukipata nne sawa, gusa pua. Ziangalie nyuso: yeyote akigusa pua yake, mwige.",
      "Wa mwisho kuiga anapata herufi. Ukikamilisha neno, umetolewa.",
    ],
    rule: "Endelea kupitisha karata, na uguse pua yako mara upatapo nne sawa au uonapo mtu akigusa yake: wa mwisho anashindwa.",
    hint: "Gusa pua ukipata nne sawa, au mwingine akigusa yake.",
    begin: "Nimeelewa",
    tagline: "Pata nne sawa. Gusa pua yako. Usiwe wa mwisho.",
    lastTwo: "Wawili wa mwisho hucheza na akiba, na karata tano.",
    words: ["X", "LO", "MBU", "BATA", "PUNDA", "KONDOO"],
  },
};

export default games;
