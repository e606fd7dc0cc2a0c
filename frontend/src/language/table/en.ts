/** What is said at the table and in the lesson, in English. */

import figures from "../figures.json";
import first, { count } from "../texts/en";

const texts = {
  ranks: { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" } as Record<string, string>,
  suits: { C: "clubs", D: "diamonds", H: "hearts", S: "spades" } as Record<string, string>,
  card: (rank: string, suit: string) => `${rank} of ${suit}`,

  table: {
    ...first.table,
    title: "The table",
    deal: (number: number) => `Deal ${number}`,
    dealer: "Dealer",
    stock: "Stock",
    discards: "Discards",
    out: "Out",
    points: "points",
    pending: "points pending",
    lives: (n: number) => count(n, "life", "lives"),
    pile: (n: number) => `${count(n, "card")} waiting`,
    hand: "Your hand",
    pass: (card: string) => `Pass ${card}`,
    emptySlot: "No card yet",
    isNew: "New",
    /** West's, North's and East's. */
    habits: ["I pass the fastest!", "I react the fastest!", "I forget to look up…"],
    pause: "Pause",
    sound: "Sound",
    duel: "Final duel",
    getReady: "Get ready…",
    tapToPass: "Tap a card to pass it",
    waiting: "Waiting for a card…",
    slowLink: "Slow connection: the bots have an edge",
    paused: "Paused",
    pausedIdle: "Still there? The match is waiting for you.",
    pausedHidden: "The match waited while you were away.",
    leave: "Leave for now",
    pauseFollows: "Pausing after this scramble…",
    connecting: "Connecting…",
    unreachable: "Can’t reach the game",
    stillTrying: "Still trying. Check your connection.",
    reconnecting: "Reconnecting…",
    matchWaits: "Your match will wait for you.",
    elsewhere: "This match is open somewhere else",
    playHere: "Play here",
    missing: "This match can’t be opened",
    missingWhy: "It belongs to another player, or it was left for too long.",
  },

  deal: {
    outcomes: {
      first: "You struck first!",
      four: "You had four too!",
      safe: "You’re safe!",
      close: "You just made it!",
      drawn: "You got lucky!",
      out: "You’re out",
    },
    /** What the last spoon's time is counted from. */
    gaps: { beforeYou: "before you", afterYou: "after you", afterFirst: "after the first" },
    youLost: "You lost the deal",
    lost: (name: string) => `${name} lost the deal`,
    isOut: (name: string) => `${name} is out`,
    fourOfAKind: "Four of a kind",
    drawn: "Lucky draw",
    earned: (points: string) => `+${points} points`,
    next: "Next deal",
  },

  lesson: {
    title: "Learn to play",
    steps: {
      pass: "You want four of a kind, and have three 7s. Pass a card that isn’t a 7.",
      keepSevens: "Keep your 7s! Pass one of the other cards.",
      passAgain: "Good. There are no turns, so pass again right away.",
      grab: "Four 7s! Now grab a spoon.",
      tooEarly: "Too early! You need four of a kind, or a spoon must be gone. Pass a card.",
      grabbed: "Yours! Now everyone may grab, and there is one spoon too few.",
      eastLoses: "East got no spoon, and loses a life.",
      watch: "New deal. Keep passing, but keep an eye on the spoons.",
      follow: "A spoon has gone! Grab one, whatever you hold.",
      done: "That’s Spoons!",
    },
    keys: {
      pass: "Use keys 1–5.",
      grab: "Press Space.",
      follow: "Press Space.",
    } as Record<string, string>,
    doneHint: `You have ${figures.lives} lives, and the last player in wins. Try a match against slow bots.`,
    practise: "Practise at Slow",
    leave: "Leave the lesson",
  },
};

export type TableTexts = typeof texts;
export default texts;
