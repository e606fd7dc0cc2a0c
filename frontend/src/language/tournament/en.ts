/** The screens of tournaments in English. */

import figures from "../figures.json";
import { count } from "../texts/en";

const { roundMinutes, finalists, unattendedMinutes } = figures.tournament;
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

const tournament = {
  title: "Tournament",
  players: (n: number) => count(n, "player"),
  rounds: (n: number) => count(n, "round"),
  round: (number: number) => `Round ${number}`,
  roundOf: (number: number, of: number) => `Round ${number} of ${of}`,
  after: (number: number, of: number) => `After round ${number} of ${of}`,
  table: (number: number) => `Table ${number}`,
  final: "The final",
  place: (rank: number) => `${rank}${ENDINGS[ordinals.select(rank)] ?? "th"}`,
  points: (n: number) => count(n, "point"),
  length: (minutes: number) => `About ${count(minutes, "minute")}`,
  format: (rounds: number) =>
    `${count(rounds, "round")} of ${roundMinutes} minutes, then a final for the best ${finalists}.`,
  rules: {
    spoons:
      "Pass cards until you have four of a kind, then grab a spoon. If one goes, grab one too!",
    pig: "Pass cards until you have four of a kind, then touch your nose. If anyone does, copy them!",
  },

  now: {
    waiting: "Waiting for the host to start",
    hostAway: `The host is away. It closes after ${unattendedMinutes} minutes without them.`,
    startsIn: "Starts in",
    timeLeft: "Time left",
    bell: "Time’s up!",
    roundIn: (number: number) => `Round ${number} in`,
    finalIn: "The final in",
    held: "Paused by the host",
    heldAndAway: "Paused, and the host is away",
    soon: "Waiting for the players…",
    counting: "Waiting for the points…",
    oneLife: "One life each",
  },
  leaders: "Leaders",
  noPointsYet: "The leaders appear after the first deal.",
  pointsPending: "The points are behind, and will catch up.",
  toTheFinal: `The best ${finalists} play the final`,
  finalDecides: `The final decides the first ${finalists} places, and points the rest.`,
  hasFour: (name: string) => `${name} has four of a kind!`,
  lastIn: "The last one in wins",
  over: "Well played, everyone!",
  closed: "The tournament was called off",
  none: "No tournament is on",
  elsewhere: "This is open in too many other tabs.",
  showHere: "Show it here",
  refusals: {
    notNow: "That can’t be done just now.",
    notAllowed: "You aren’t allowed to do that.",
    noRoom: "The server has no room for that many tables just now. Try again in a minute.",
  },

  wall: {
    join: "Join in!",
    late: "Late? Join the next round",
    membersOnly: "Only members can join",
    nobody: "Scan the code, give a nickname, and see yourself here.",
    more: (n: number) => `and ${n} more`,
    rounds: "Rounds",
    start: "Start",
    needsSomeone: "Waiting for players",
    hold: "Pause between rounds",
    goOn: "Go on",
    dontHold: "Don’t pause",
    toFinal: "Straight to the final",
    toFinalSure: "Skip the remaining rounds? A round that is being played finishes first.",
    host: "Manage",
    playToo: "To play too, scan the code with another device, and leave this one on the wall.",
    remove: "Remove someone",
    removeSure: (name: string) => `Remove ${name} from this tournament? Their points go too.`,
    callOff: "Call it off",
    callOffSure: "Call the tournament off for everyone? No standings are kept.",
    close: "Close",
    again: "Again",
    againHint: "With the same people",
    fresh: "New tournament",
  },

  own: {
    entering: "Getting you in…",
    in: "You’re in!",
    nextRound: "You’re in! You play from the next round.",
    tooLate: "The last round has been dealt, so you’re watching this time.",
    noSeat: "You were away as this round began.",
    among: (n: number) => `of ${n}`,
    won: "You win!",
    left: "You aren’t in this tournament.",
    removed: "An organiser has removed you from this tournament.",
    stay: "Stay on this screen, and you’ll be in the next one.",
    keepOpen: "Keep this screen open. It takes you to your table.",
    leave: "Leave the tournament",
    leaveSure: "Leave the tournament? You keep your points, and can join again.",
    standIn: "A bot plays while you’re away, but earns you no points.",
    roundOver: "The standings are on their way.",
    podiumNext: "The podium is next.",
  },

  board: {
    isOn: "A tournament is on!",
    join: "Join the tournament",
    goBack: "Back to the tournament",
    goBackHint: "You get a seat only while it’s open",
    wall: "Show the wall",
    club: "The club’s board",
    finished: "Tournaments",
    earlier: (n: number) => `${n} earlier`,
    wonBy: (name: string) => `Won by ${name}`,
    standings: "All the standings",
    missing: "This club has no such tournament.",
    finalist: "Finalist",
    replays: "Your replays",
    everyTable: "Replays of every table",
  },
};

export type TournamentTexts = typeof tournament;
export default tournament;
