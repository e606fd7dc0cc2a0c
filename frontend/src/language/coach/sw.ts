/** Swahili. This translation is model-written, and no native speaker has reviewed it. */

import type { CoachTexts } from "./en";

const SMALL = ["sifuri", "moja", "mbili", "tatu", "nne"];

const coach: CoachTexts = {
  facts: {
    beaten: (held) => `Kijiko kimoja tu, nne sawa za kwanza zikashinda. Ulikuwa na ${SMALL[held]}.`,
    barred: "Ulinyakua mapema mno, ukasubiri huku vijiko vikienda.",
    late: (margin, reaction) => `Ulichelewa kwa ${margin}. Ulitumia ${reaction} kunyakua.`,
    neverReached: "Vijiko vilienda, nawe hukunyakua.",
    noSpoon: "Hakuna kijiko kilichobaki kwako.",
    firstSpoon: (cards) =>
      cards > 1 ? `Ulipata nne sawa kwanza, baada ya karata ${cards}!` : "Ulipata nne sawa kwanza!",
    reacted: (reaction) => `Uliona kijiko kikienda, ukanyakua kwa ${reaction}.`,
    drawn: "Bahati! Ulipata kijiko kwa kura.",
    gotSpoon: "Ulipata kijiko kwa wakati.",
    stoodIn: "Kompyuta ilikuchezea sehemu ya mgawo huu.",
    heldFour: (time) => `Ulikuwa na nne sawa kwa ${time} bila kunyakua.`,
    brokeSet: (size, rank) => `Ulikuwa na ${rank} ${SMALL[size]}, ukapitisha moja.`,
    reachedEarly: (n) => `Ulinyakua mapema mno mara ${n}.`,
    slowPassing: (time, waiting) =>
      `Ulitumia ${time} kwa kila karata${waiting > 1 ? `, huku ${waiting} zikisubiri` : ""}.`,
  },
  moments: {
    title: "Alichoona kocha",
    barred: "Alizuiwa kwa kunyakua mapema",
    late: (margin) => `Alichelewa kwa ${margin}`,
    neverReached: "Hakunyakua",
    heldFour: (time) => `Alishika nne sawa kwa ${time}`,
    brokeSet: (size, rank) => `Alivunja ${rank} ${SMALL[size]}`,
    reachedEarly: "Alinyakua mapema mno",
    slowPassing: (time) => `${time} kwa kila karata`,
    stoodIn: "Kompyuta ilicheza",
  },
  tips: {
    watch: [
      "Viangalie vijiko",
      "Vitupie jicho baada ya kila karata. Kimoja kikienda, nyakua mara moja.",
    ],
    wait: ["Subiri wakati wako", "Nyakua tu ukiwa na nne sawa, au kijiko kikiwa kimeenda."],
    grab: ["Una nne sawa? Nyakua!", "Usipitishe karata nyingine. Kijiko cha kwanza ni chako."],
    keep: ["Baki na zinazofanana", "Shika karata zinazofanana, na upitishe moja ya nyingine."],
    faster: ["Pitisha haraka zaidi", "Karata mpya isipofanana, ipitishe mara moja."],
    close: ["Umejitahidi!", "Huna kosa la kurekebisha. Kila mtu hushindwa, jaribu tena."],
    well: ["Umecheza vizuri!", "Umepitisha, umeangalia na umenyakua kama bingwa."],
  },
  inDeal: (deal, words) => `Mgawo ${deal}: ${words}`,
  deals: "Migawo yako. Gusa mmoja uone kilichotokea.",
  wayUp: {
    slower: "Hizo mbili zilikuwa ngumu. Kompyuta ya polepole inakupa muda wa kujifunza.",
    faster: "Ushindi mara mbili mfululizo! Uko tayari kwa kasi zaidi?",
    play: (speed) => `Cheza ${speed}`,
  },
  drill: {
    offer: "Zoeza kunyakua",
    length: "Nusu dakika",
    title: "Zoezi la kunyakua",
    watch: "Kijiko kikienda, nyakua kimoja.",
    early: "Mapema mno! Subiri kijiko kiende.",
    missed: "Hicho kimekupita. Viangalie vijiko.",
    done: "Muda umeisha!",
    typical: "Kawaida",
    best: "Bora",
    tooEarly: "Mapema mno",
    wasEarly: (n) => `Ulinyakua mara ${n} kabla kijiko hakijaenda. Subiri uone kimoja kikienda.`,
    wasSlow: (n) => `Kijiko kilienda mara ${n} nawe hukunyakua. Gusa kimoja mara kingine kiendapo.`,
    again: "Rudia",
    leave: "Ondoka kwenye zoezi",
  },
  inPig: {
    facts: {
      beaten: (held) => `Mkiwa wawili, nne sawa za kwanza zinashinda. Ulikuwa na ${SMALL[held]}.`,
      barred: "Uligusa pua mapema mno, ukasubiri huku wengine wakiiga.",
      late: (margin, reaction) => `Ulichelewa kwa ${margin}. Ulitumia ${reaction} kuiga.`,
      neverReached: "Wengine wote waligusa pua, nawe hukugusa.",
      noSpoon: "Ulikuwa wa mwisho kuiga.",
      reacted: (reaction) => `Uliona pua ikiguswa, ukaiga kwa ${reaction}.`,
      drawn: "Bahati! Kura ilikuokoa.",
      gotSpoon: "Uliiga kwa wakati.",
      heldFour: (time) => `Ulikuwa na nne sawa kwa ${time} bila kugusa pua.`,
      reachedEarly: (n) => `Uligusa pua mapema mno mara ${n}.`,
    },
    moments: {
      barred: "Alizuiwa kwa kugusa pua mapema",
      neverReached: "Hakuiga",
      reachedEarly: "Aligusa pua mapema mno",
    },
    tips: {
      watch: [
        "Ziangalie nyuso",
        "Zitupie jicho baada ya kila karata. Pua ikiguswa, iga mara moja.",
      ],
      wait: [
        "Subiri wakati wako",
        "Gusa pua tu ukiwa na nne sawa, au mwingine akiwa amegusa yake.",
      ],
      grab: ["Una nne sawa? Gusa pua!", "Usipitishe karata nyingine. Unaweza kuwa wa kwanza."],
      well: ["Umecheza vizuri!", "Umepitisha, umeangalia na umeiga kama bingwa."],
    },
  },
};

export default coach;
