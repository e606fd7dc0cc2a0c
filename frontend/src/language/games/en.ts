/** The words that depend on which game is played, in English. */

const spoons = {
  grab: "Grab a spoon",
  keys: (cards: number) => `1–${cards} pass a card · Space grabs`,
  hasFour: "Four of a kind! Grab a spoon!",
  safe: "You have a spoon!",
  tooEarly: "Too early: no four of a kind, and no spoon gone. Wait…",
  scramble: "Spoon gone!",
  youLost: "You lost a life",
  lost: (name: string) => `${name} lost a life`,
  last: "Last spoon",
  youWereLast: "You got the last spoon.",
  wasLast: (name: string) => `${name} got the last spoon.`,
  inTime: "Got a spoon",
  tooLate: "No spoon",
  howLost: (name: string) => `${name} had four of a kind, and no spoon was left for you.`,
  fours: "Four-of-a-kind grabs",
  howToPlay: [
    "Whenever you hold five cards, tap one to pass it on. There are no turns.",
    "With four of a kind, tap a spoon. Once one is gone, grab one whatever you hold.",
    "Whoever gets no spoon loses a life.",
  ],
};

const asInSpoons: typeof spoons = {
  grab: "Touch your nose",
  keys: (cards) => `1–${cards} pass a card · Space touches your nose`,
  hasFour: "Four of a kind! Touch your nose!",
  safe: "You’re touching your nose!",
  tooEarly: "Too early: no four of a kind, and no nose touched. Wait…",
  scramble: "Nose touched!",
  youLost: "You get a letter",
  lost: (name) => `${name} gets a letter`,
  last: "Last in time",
  youWereLast: "You were the last in time.",
  wasLast: (name) => `${name} was the last in time.`,
  inTime: "Copied in time",
  tooLate: "Last to copy",
  howLost: (name) => `${name} had four of a kind, and you were the last to copy.`,
  fours: "Touches with four of a kind",
  howToPlay: [
    "Whenever you hold four cards, tap one to pass it on. There are no turns.",
    "With four of a kind, tap the nose. Watch the faces: once anyone touches theirs, copy them.",
    "The last to copy gets a letter. Spell the whole word and you’re out.",
  ],
};

const pig = {
  ...asInSpoons,
  rule: "Keep passing cards, and touch your nose as soon as you have four of a kind or see anyone touch theirs: the last to do it loses.",
  hint: "Touch your nose with four of a kind, or when anyone else does.",
  begin: "Got it",
  tagline: "Get four of a kind. Touch your nose. Don’t be last.",
  lastTwo: "The last two play with a stock, and pass one of five cards.",
  /** What lost lives spell, for one life up to six. */
  words: ["X", "OX", "PIG", "GOAT", "HORSE", "DONKEY"],
};

const games = { spoons, pig };

export type GameTexts = typeof games;
export default games;
