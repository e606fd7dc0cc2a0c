/** Swahili. This translation is model-written, and no native speaker has reviewed it. */

import type { EmbedTexts } from "./en";

export default {
  play: "Cheza na kompyuta",
  again: "Cheza tena",
  points: (points) => `Alama ${points}`,
  daily: "Cheza Kila siku ya leo",
  dailyHint: "Hufunguka kichupo kipya",
  unknown: "Anwani ya fremu hii si sahihi, au imekatika.",
  refusals: {
    wrongKey: "Ufunguo wa klabu hii haufanyi kazi tena. Mwombe mratibu wake mpya.",
    noSuchPeriod: "Hakuna ubao wa kipindi hicho. Jaribu today, this-week au all-time.",
    notInPublic: "Tovuti hii haionyeshi klabu kwenye tovuti nyingine.",
  },

  onYourSite: "Spoons kwenye tovuti yako",
  pasteGame: "Bandika hiki kwenye ukurasa wa wavuti, ili wageni wake wacheze hapo:",
  pasteBoard: "Au hiki, kwa ubao wa leo:",
  copyLine: "Nakili mstari",
  key: {
    title: "Onyesha ubao kwingine",
    about:
      "Ufunguo wa kusoma tu huonyesha ubao wa klabu hii kwenye tovuti, kwenye kompyuta ambayo hakuna aliyeingia, au kwa programu. Hauwezi kujiunga wala kubadilisha chochote.",
    warning:
      "Yeyote mwenye ufunguo anaweza kusoma majina na alama za wanachama, na kuzilinganisha na ubao wa wote.",
    make: "Tengeneza ufunguo wa kusoma tu",
    has: "Klabu hii inao. Ulionyeshwa tu ulipotengenezwa.",
    once: "Nakili unachohitaji sasa, kwa kuwa unaonyeshwa mara hii tu.",
    wall: "Ubao wa ukutani, kwa kompyuta yoyote:",
    paste: "Mstari wa kubandika kwenye ukurasa wa wavuti:",
    forScripts: "Ufunguo, kwa programu:",
    copy: "Nakili ufunguo",
    replace: "Badilisha ufunguo",
    replaceSure: "Ubadilishe ufunguo? Chochote kinachotumia wa zamani kitaacha kufanya kazi.",
    revoke: "Batilisha ufunguo",
    revokeSure: "Ubatilishe ufunguo? Chochote kinachoutumia kitaacha kufanya kazi.",
    revoked: "Ufunguo haufanyi kazi tena.",
  },
} satisfies EmbedTexts;
