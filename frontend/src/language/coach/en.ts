/** The coach's words: kind, concrete, and readable by a ten-year-old. Times come ready to show. */

const SMALL = ["no", "one", "two", "three", "four"];
const times = (n: number): string => (n === 1 ? "once" : n === 2 ? "twice" : `${n} times`);

const coach = {
  facts: {
    beaten: (held: number) =>
      `Only one spoon, so the first four of a kind won. You had ${SMALL[held]}.`,
    barred: "You reached too early, and had to wait while the spoons went.",
    late: (margin: string, reaction: string) =>
      `You were ${margin} too late. You took ${reaction} to react.`,
    neverReached: "The spoons went, and you didn’t reach for one.",
    noSpoon: "No spoon was left for you.",
    firstSpoon: (cards: number) =>
      cards > 1
        ? `You got four of a kind first, after ${cards} cards!`
        : "You got four of a kind first!",
    reacted: (reaction: string) => `You saw a spoon go, and grabbed in ${reaction}.`,
    drawn: "Lucky! You got a spoon in the draw.",
    gotSpoon: "You got a spoon in time.",
    stoodIn: "A bot played some of this deal for you.",
    heldFour: (time: string) => `You had four of a kind for ${time} without grabbing.`,
    brokeSet: (size: number, rank: string) =>
      `You had ${SMALL[size]} ${rank}s, and passed one away.`,
    reachedEarly: (n: number) => `You reached too early ${times(n)}.`,
    slowPassing: (time: string, waiting: number) =>
      waiting > 1
        ? `You took ${time} a card, with ${waiting} waiting.`
        : `You took ${time} a card.`,
  },
  /** For a replay, which anyone may be watching. */
  moments: {
    title: "The coach noticed",
    barred: "Barred by an early reach",
    late: (margin: string) => `${margin} too late`,
    neverReached: "Didn’t reach",
    heldFour: (time: string) => `Held four of a kind for ${time}`,
    brokeSet: (size: number, rank: string) => `Broke up ${SMALL[size]} ${rank}s`,
    reachedEarly: "Reached too early",
    slowPassing: (time: string) => `${time} a card`,
    stoodIn: "A bot played",
  },
  tips: {
    watch: [
      "Keep an eye on the spoons",
      "Glance at them after every card. When one goes, grab at once.",
    ],
    wait: ["Wait for your moment", "Grab only when you have four of a kind, or a spoon has gone."],
    grab: ["Four of a kind? Grab!", "Don’t pass another card. The first spoon is yours."],
    keep: [
      "Keep your matching cards",
      "Hold on to the ones that match, and pass one of the others.",
    ],
    faster: ["Pass faster", "If the new card doesn’t match, pass it straight on."],
    close: ["Good try!", "No bad habits here. Everyone loses some, so have another go."],
    well: ["Well played!", "You passed, watched and grabbed like a champion."],
  },
  inDeal: (deal: number, words: string) => `Deal ${deal}: ${words}`,
  deals: "Your deals. Press one to see what happened.",
  wayUp: {
    slower: "Those two were tough. Slow bots give you time to learn.",
    faster: "Two clear wins in a row! Ready for faster bots?",
    play: (speed: string) => `Play at ${speed}`,
  },
  drill: {
    offer: "Practise grabbing",
    length: "Half a minute",
    title: "Grab practice",
    watch: "When a spoon goes, grab one.",
    early: "Too early! Wait until a spoon goes.",
    missed: "That one got away. Watch the spoons.",
    done: "Time’s up!",
    typical: "Typical",
    best: "Best",
    tooEarly: "Too early",
    wasEarly: (n: number) =>
      `You reached ${times(n)} before any spoon had gone. Wait until you see one go.`,
    wasSlow: (n: number) =>
      `A spoon went ${times(n)} and you didn’t reach. Tap one as soon as another goes.`,
    again: "Go again",
    leave: "Leave the practice",
  },
};

type InPig = { [Part in "facts" | "moments" | "tips"]: Partial<(typeof coach)[Part]> };

/** What is said otherwise in Pig, which has no spoons. */
const inPig: InPig = {
  facts: {
    beaten: (held) => `With two players, the first four of a kind won. You had ${SMALL[held]}.`,
    barred: "You touched your nose too early, and had to wait while the others copied.",
    neverReached: "Everyone else touched their nose, and you didn’t.",
    noSpoon: "You were the last to copy.",
    reacted: (reaction) => `You saw a nose touched, and copied in ${reaction}.`,
    drawn: "Lucky! The draw saved you.",
    gotSpoon: "You copied in time.",
    heldFour: (time) => `You had four of a kind for ${time} without touching your nose.`,
    reachedEarly: (n) => `You touched your nose too early ${times(n)}.`,
  },
  moments: { neverReached: "Didn’t copy" },
  tips: {
    watch: [
      "Keep an eye on the faces",
      "Glance at them after every card. When a nose is touched, copy at once.",
    ],
    wait: [
      "Wait for your moment",
      "Touch your nose only with four of a kind, or when someone else has.",
    ],
    grab: ["Four of a kind? Touch your nose!", "Don’t pass another card. You can be the first."],
    well: ["Well played!", "You passed, watched and copied like a champion."],
  },
};

export type CoachTexts = typeof coach & { inPig: InPig };
export default { ...coach, inPig };
