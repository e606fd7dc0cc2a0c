/** What results, boards, statistics and Help say, in model-written Swahili. */

import figures from "../figures.json";
import first from "../texts/sw";
import type { ResultTexts } from "./en";

const texts: ResultTexts = {
  result: {
    won: "Umeshinda!",
    lost: "Umetolewa",
    unfinished: "Muda umeisha",
    nearMiss: {
      late: (margin) => `Ulichelewa kwa ${margin} tu! Tena?`,
      oneCard: "Ulibakiza karata moja tu! Tena?",
      lastTwo: "Ulifika wawili wa mwisho. Ushinde safari ijayo?",
      survived: (deals) =>
        `Ulinusurika ${deals === 1 ? "mgawo 1" : `migawo ${deals}`}. Unaweza kufika mbali zaidi?`,
      none: "Kila mtu huanzia mahali. Tena?",
    },
    breakdown: "Mechi kwa namba",
    lastDeal: "Mgawo wa mwisho",
    feats: {
      deal_survived: "Migawo uliyonusurika",
      match_won: "Ushindi wa mechi",
    },
    saving: "Mechi yako inahifadhiwa… Usifunge ukurasa huu.",
    pending: "Mechi imehifadhiwa. Alama zako zinasubiriwa, na zitahesabiwa zikifika.",
    unranked: "Jaribio hili halihesabiwi. Halibadilishi ubao wala mfululizo wako.",
    personalBest: (what) => `Rekodi yako mpya: ${what}!`,
    bests: { points: "alama", reaction: "kunyakua", pace: "kupitisha" },
    offBoard: "Haipo ubaoni",
    held: "Mechi hii imezuiliwa isiingie kwenye ubao, kwa sababu ilichezwa haraka kuliko mtu anavyoweza. Bado inahesabiwa kwenye mfululizo na takwimu zako.",
    voided: "Msimamizi ameiondoa mechi hii kwenye ubao na kwenye mfululizo wako.",
    appeal: "Ni kosa? Mwambie anayeendesha tovuti hii",
    notRecorded: "Mechi hii haina matokeo yaliyorekodiwa.",
    passTime: "Muda wa kupitisha",
    reactionTime: "Muda wa kunyakua",
    streak: "Siku mfululizo",
    rank: (rank, total) => `Nafasi ya ${rank} kati ya ${total}`,
    ahead: (percent) => `Umewazidi ${percent}% ya wachezaji wa siku hiyo`,
    spread: "Mgawanyo wa alama za siku hiyo",
    keepStreak: "Usipoteze mfululizo huo. Hifadhi msimbo wako wa kuhamisha",
    summary: (points, won) => `alama ${points}${won ? " 🏆" : ""}`,
  },

  par: {
    title: "Lengo",
    short: (points) => `lengo ${points}`,
    labelled: (points) => `Lengo ${points}`,
    above: (points) => `Umezidi lengo la ${points}`,
    explained: (points) =>
      `Lengo ni ${points}: alama ambazo mfano wa kompyuta wa mchezaji wa kawaida hupata kwa karata hizi.`,
    about: "Alama ambazo mfano wa kompyuta wa mchezaji wa kawaida hupata kwa karata za siku hiyo.",
  },

  sharing: {
    bestGrab: "Kasi bora",
    dare: "Unaweza kunizidi?",
    sent: "Imetumwa. Kama kiungo hakikwenda nayo, nakili maandishi uyatume pia.",
    copied: "Imenakiliwa. Bandika picha kwenye gumzo, na utume maandishi pia: yana kiungo chako.",
    saved: "Imehifadhiwa. Tuma picha pamoja na maandishi, ambayo yana kiungo chako.",
    save: "Hifadhi picha",
    copyText: "Nakili maandishi",
  },

  rival: {
    number: (number) => `Kila siku #${number}`,
    beatIt: "Unapata karata zilezile. Unaweza kumzidi?",
    notToday: (name) => `${name} bado hana alama zinazohesabiwa leo.`,
    lastScore: (points, day) => `Mara ya mwisho alipata ${points}, tarehe ${day}.`,
    notThatDay: (name) => `${name} hana alama zinazohesabiwa kwa karata hizi. Mtumie zako!`,
    nobody: "Kiungo hiki hakina alama za kuzidi, lakini Kila siku ya leo ni ileile kwa wote.",
    learnFirst: "Mgeni wa Spoons? Jifunze kwa nusu dakika",
  },

  challenge: {
    ...first.challenge,
    make: "Mpe rafiki changamoto",
    sendBack: "Mtumie alama zako",
    scored: (name) => `${name} amepata`,
    youScored: "Umepata",
    unknown: "Mchezaji asiyejulikana",
    terms: (speed) => `Unaweza kumzidi? Unapata karata zilezile, na kompyuta kwa kasi ya ${speed}.`,
    send: (speed) =>
      `Atakayefungua kiungo hiki anapata karata zilezile, na kompyuta kwa kasi ya ${speed}.`,
    firstCounts: "Jaribio la kwanza tu linahesabiwa",
    answered: "Umeshajibu changamoto hii, na jaribio la kwanza tu linahesabiwa.",
    again: "Cheza karata hizi tena",
    doesNotCount: "Jaribio hili halihesabiwi",
    laterTry: "Jaribio la kwanza tu linahesabiwa, kwa hiyo hili halibadilishi matokeo ya juu.",
    tie: "Ni sare",
    youWin: "Umeshinda changamoto!",
    wins: (name) => `${name} ameshinda changamoto`,
    playAnother: "Cheza mechi nyingine ili utume changamoto mpya.",
    accept: "Kubali changamoto",
    refusals: {
      gone: `Hakuna changamoto kwenye kiungo hiki. Changamoto hudumu siku ${figures.replayDays}.`,
      notPractice: "Ni mechi ya mazoezi iliyoisha tu inayoweza kuwa changamoto.",
    },
  },

  board: {
    ...first.board,
    periods: { day: "Siku", week: "Wiki", "all-time": "Muda wote" },
    views: { top: "Bora", me: "Nafasi yangu", friends: "Marafiki" },
    period: "Kipindi",
    view: "Mwonekano",
    week: (week, year) => `Wiki ya ${week}, ${year}`,
    earlier: "Iliyotangulia",
    later: "Inayofuata",
    up: "Nafasi za juu",
    down: "Nafasi za chini",
    rank: "Nafasi",
    name: "Jina",
    points: "Alama",
    players: (n) => (n === 1 ? "mchezaji 1" : `wachezaji ${n.toLocaleString("sw")}`),
    closed: "umefungwa",
    beFirst: "Kuwa wa kwanza!",
    playTime: (clock) => `kwa ${clock}`,
    empty: "Bado hakuna mtu kwenye ubao huu.",
    future: "Tarehe hiyo bado haijafika, kwa hiyo haina ubao.",
    absent: "Haupo kwenye ubao huu. Cheza Kila siku ili uingie.",
    wasAbsent: "Haupo kwenye ubao huu, kwa kuwa hukucheza Kila siku inayohesabiwa wakati huo.",
    whole: "Ubao wote wa viongozi",
  },

  friends: {
    title: "Marafiki",
    invite:
      "Mtumie rafiki kiungo chako. Kila mmoja akifungua cha mwenzake, mtaonana kwenye ubao huu.",
    copy: "Nakili kiungo changu",
    message: "Niongeze kwenye Spoons:",
    added: (name) => `${name} sasa yuko kwenye ubao wako wa marafiki.`,
    sendBack: "Mtumie kiungo chako ili naye akuone.",
    unknown: "Hakuna mchezaji kama huyo. Mwombe rafiki yako atume kiungo chake tena.",
    own: "Hiki ni kiungo chako mwenyewe. Mtumie rafiki.",
    full: `Ubao wa marafiki una nafasi ${figures.groupSize}. Ondoa mtu kwanza.`,
    see: "Tazama ubao wa marafiki",
    manage: "Marafiki zako",
    remove: "Ondoa",
    removed: (name) => `${name} ameondolewa kwenye ubao wako wa marafiki.`,
    notPlayed: "Bado hawajacheza",
    didNotPlay: "Hawakucheza",
  },

  stats: {
    title: "Takwimu",
    played: "Mechi",
    won: "Ushindi",
    best: "Alama bora",
    dailies: "Kila siku",
    streak: "Siku mfululizo",
    longest: "Mfululizo mrefu",
    history: "Mechi zako",
    none: "Maliza mechi nayo itaonekana hapa.",
    more: "Onyesha zaidi",
  },

  progress: {
    span: "Kipindi",
    days: (n) => `Siku ${n}`,
    points: "Alama za Kila siku",
    reaction: "Muda wa kunyakua",
    pace: "Muda kwa karata",
    atPar: (days, of) => `Ulifikia lengo siku ${days} kati ya ${of}.`,
    quicker: (now, then) => `Sasa ni ${now}, umeshuka kutoka ${then}.`,
    slower: (now, then) => `Sasa ni ${now}, umepanda kutoka ${then}.`,
    lately: (now) => `Sasa ni ${now}.`,
    nothing: "Bado hakuna cha kuonyesha kwa siku hizi.",
    reached: "Lengo au zaidi",
    below: "Chini ya lengo",
    offScale: (figures) => `Nje ya kipimo: ${figures}`,
    figures: "Onyesha namba",
  },

  archive: {
    title: "Siku zilizopita",
    about: `Cheza karata za siku yoyote kati ya ${figures.archiveDays} zilizopita. Mechi hizi hazihesabiwi.`,
    outOfRange: (month) => `Hakuna siku ya ${month} inayoweza kuchezwa.`,
    earlier: "Mwezi uliotangulia",
    later: "Mwezi unaofuata",
  },

  help: {
    short: "Msaada",
    drill: "Zoezi la kunyakua",
    title: "Jinsi ya kucheza",
    points: "Alama",
    pointsAfter: `Mechi bora kabisa ina alama ${figures.bestPoints.toLocaleString("sw")}.`,
    feats: {
      deal_survived: "Kila mgawo unaonusurika",
      four_of_a_kind_grab: "Kila kijiko unachonyakua, au pua unayogusa, ukiwa na nne sawa",
      match_won: "Kushinda mechi",
    },
    api: "API ya alama kwa watengeneza programu",
  },
};

export default texts;
