/** The screens of clubs in English. They are apart from the texts, since few visits need them. */

import figures from "../figures.json";
import { GUESSING } from "../screens/en";

const club = {
  about:
    "One link for a class, a family or an office, with its own leaderboard for the Daily. No account is needed.",
  yours: "Your clubs",
  make: "Make a club",
  name: "Club name",
  defaultName: "Our club",
  defaultNickname: "Organiser",
  nickname: "Your nickname",
  nicknameHint:
    "The club sees it, and anyone whom an organiser shows its board. A first name is fine.",
  haveCode: "Join with a code",
  invited: "You’re invited! Give a nickname to play with this club, and be on its leaderboard.",
  join: "Join the club",
  playingAs: (name: string) => `You are ${name}.`,
  members: (n: number) => `${n} ${n === 1 ? "member" : "members"}`,
  refusals: {
    no_such_club: "No club has that code. Check it with the organiser, who may have replaced it.",
    club_deleted: "That club has been deleted.",
    too_many_wrong_codes: GUESSING,
    club_gone: "That club has been deleted, or you are no longer in it.",
    malformed: `That isn’t a club’s code. A code has ${figures.clubCodeLength} letters and digits, with no A, E or U.`,
    no_such_member: "They are no longer in the club.",
    not_a_member: "You are not in this club.",
    not_an_organiser: "Only an organiser can do that.",
    removed_from_club: "An organiser has removed you from this club.",
    club_closed: "This club is closed to newcomers. Ask the organiser to open it.",
    club_full: `This club is full: it has ${figures.clubMembers} members.`,
    too_many_clubs: `You are already in ${figures.clubsEach} clubs. Leave one first.`,
    nickname_taken: "Someone in the club has that nickname, or one that looks the same.",
    nickname_locked: "Only an organiser can change your nickname.",
    last_organiser: "You are the only organiser. First name another, or delete the club.",
    range_backward: "That range runs backward: its last day is before its first.",
    range_too_long: `A range can have ${figures.rangeDays} days at most.`,
    "name name_blank": "The club’s name needs at least one visible character.",
    "name name_too_long": `The club’s name is too long. Use up to ${figures.clubNameLength} characters, or fewer with emoji.`,
    "name name_obscene": "The club’s name has a word that isn’t allowed here.",
    "nickname name_blank": "The nickname needs at least one visible character.",
    "nickname name_too_long": `The nickname is too long. Use up to ${figures.nameLength} characters, or fewer with emoji.`,
    "nickname name_obscene": "The nickname has a word that isn’t allowed here.",
  } as Record<string, string>,
  useAnyway: "Use it anyway",
  realName: "If that really is your name, use another for now and ask the organiser to change it.",
  isThatYou: "Is that you?",
  someoneElse: "If it is someone else, add an initial to your nickname.",
  bringPlayer:
    "If it is you, bring your player here and keep your scores. On the device where you joined, open Settings and press “Show my code”.",

  views: { board: "Board", invite: "Invite", members: "Members", settings: "Settings" },
  periods: {
    today: "Today",
    "this-week": "Week",
    "this-month": "Month",
    "all-time": "All time",
  },
  parOver: (days: number) => `Added up over ${days} days.`,
  range: "Choose the days",
  from: "First day",
  to: "Last day",
  show: "Show",
  download: "Download a spreadsheet",
  byMember: "A row for each member",
  byDay: "A row for each member and day",
  startTable: "Start a table",
  joinTable: (name: string) => `Join ${name}’s table`,
  projector: "Show on a projector",

  closed: "Closed to newcomers",
  scan: "Scan to join",
  orEnter: (site: string) => `Or go to ${site} and enter this code:`,
  callToPlay:
    "Join, then press “Play the Daily”. Everyone gets the same cards, and scores appear here.",
  played: (played: number, of: number) => `${played} of ${of} have played`,
  keep: "Keep your way back to this club",
  keepHint:
    "There is no account, so only this browser knows that you organise it. Save your transfer code, and you can get back in from any device. Keep it secret, and off the projector.",

  organiser: "Organiser",
  change: (name: string) => `Change ${name}`,
  theirNickname: "Nickname",
  renameHint: "They can’t change a nickname that you set.",
  saved: "Saved.",
  promote: "Make organiser",
  demote: "No longer organiser",
  promoteSure: (name: string) =>
    `Make ${name} an organiser? They can then remove anyone, and delete the club.`,
  stepDownSure: "Stop being an organiser? Only another organiser can undo that.",
  removeSure: (name: string) => `Remove ${name}? They stay out unless you let them back in.`,
  removed: "Removed",
  removedHint: "Their nicknames are gone, so these are their public names, the latest first.",
  readmit: "Let back in",
  settings: "Club settings",
  newcomers: "To newcomers",
  joining: { open: "Open", closed: "Closed" },
  nicknames: "Nicknames",
  naming: { free: "Can change", locked: "Locked" },
  replaceCode: "Replace the code",
  replaceSure:
    "Replace the code? The old code, link and QR code let nobody new in. Members stay in.",
  leave: "Leave the club",
  leaveSure: "Leave the club? You keep your results.",
  leaveLocked: "Your nickname is locked, so an organiser would have to let you back in.",
  delete: "Delete the club",
  deleteSure: "Delete the club for everyone? Members keep their results. This can’t be undone.",
};

export type ClubTexts = typeof club;
export default club;
