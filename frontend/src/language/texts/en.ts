/** What the first screen says, in English. It is also the shape that other languages must fill. */

export const count = (n: number, one: string, many = `${one}s`): string =>
  `${n.toLocaleString("en")} ${n === 1 ? one : many}`;

const texts = {
  tagline: ["Get four of a kind.", "Grab a spoon.", "Don’t be last."],
  seats: { south: "You", west: "West", north: "North", east: "East" },
  games: { spoons: "Spoons", pig: "Pig" },
  speeds: { slow: "Slow", normal: "Normal", fast: "Fast" },
  seconds: (figure: string) => `${figure}\u00a0s`,
  generatedName: (adjective: string, animal: string, number: string) =>
    `${adjective} ${animal} ${number}`,

  home: "Home",
  back: "Back",
  loading: "Loading…",
  working: "One moment…",
  loadFailed: "That didn’t load.",
  partFailed: "Some of this didn’t load.",
  actionFailed: "That didn’t work.",
  unanswered: "No answer came, so that may not have worked. Try again.",
  failures: {
    offline: "Check your connection.",
    slow: "The answer is taking too long.",
    down: "The server isn’t answering just now.",
    busy: "The server is busy. Wait a minute.",
    portal: "Something other than Spoons answered. This Wi-Fi may need you to sign in.",
    refused: "The link may be cut short.",
    deleted: "That player was deleted.",
  },
  retry: "Try again",
  storageBlocked:
    "This browser won’t let Spoons save anything. You can play, but your name and streak may go when you close or reload the page.",

  start: {
    daily: "Daily",
    playDaily: "Play the Daily",
    resumeDaily: "Resume the Daily",
    finishYesterday: "Finish your last Daily",
    replayDaily: "Daily again",
    dayAgain: (day: string) => `${day} again`,
    sameForAll: "Same cards for all",
    oneTry: "Same cards for all · one ranked try",
    result: "Today’s result",
    resultHint: "See and share",
    unranked: "Unranked",
    newGame: "New Game",
    practice: "Practice",
    playPig: "Play Pig against bots",
    speed: "Bot speed",
    resume: "Resume your match",
    resumeOlder: "Resume an earlier match",
    learn: "Learn to play",
    learnHint: "Takes half a minute",
    next: (left: string, at: string) => `Next Daily in ${left}, at ${at}`,
    streak: (days: number) => `${days}-day streak`,
    haveCode: "Played before? Enter your transfer code",
    faults: {
      offline: "Can’t reach the game. Check your connection and try again.",
      busy: "The game can’t start a match just now. Try again in a moment.",
      closed: "That day isn’t open for play.",
    },
  },

  table: {
    resume: "Resume",
  },

  party: {
    playWithFriends: "Play with friends",
    haveCode: "Enter a code",
    player: (number: number) => `Player ${number}`,
    bot: (number: number) => `Bot ${number}`,
    back: "Back to the table",
  },

  clubs: {
    title: "Clubs",
    about: "For a class, a family or an office",
    yours: "Your club’s leaderboard",
    tournament: "Tournament",
    wholeRoom: "Host a whole room",
  },

  players: {
    title: "Players on this device",
    about: "Each player has their own Daily, streak, clubs and matches.",
    now: "Playing now",
    add: "Add a player",
    switch: "Switch player",
    playingAs: (name: string) => `Playing as ${name}.`,
    notYou: "Not you?",
    forget: (name: string) => `Remove ${name}`,
    forgetSure: (name: string) =>
      `Remove ${name} from this device? Only this transfer code can bring them back:`,
    deleted: {
      playing: "Your player was deleted, so you are now a new player.",
      other: "Another player on this device was deleted, and is no longer listed.",
    },
  },

  challenge: {
    title: "Challenge",
    news: "Your challenge was answered",
    answers: (n: number) => count(n, "answer"),
  },

  board: {
    title: "Leaderboard",
    you: "you",
  },

  menu: {
    title: "Menu",
    waiting: (n: number) => `Menu, with ${n} more waiting for you`,
  },

  settings: {
    title: "Settings",
  },
};

export type Texts = typeof texts;
export default texts;
