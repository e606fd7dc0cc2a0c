/** The privacy screen in English. docs/moderation.md says what each line rests on. */

import figures from "../figures.json";

const privacy = {
  summary:
    "Spoons has no accounts, adverts or trackers, and this page talks to no other site. You are a random code that your browser keeps.",
  topics: [
    {
      title: "What everyone can see",
      lines: [
        "Your player id, and your name, which is picked for you unless you choose one.",
        "Your statistics and streak, and each finished match: when it began, how long it took, its points, and who else was in it.",
        `For ${figures.replayDays} days, the replay of a finished match, with every move and when it was made.`,
      ],
    },
    {
      title: "What only some can see",
      lines: [
        "Your nickname in a club: its members. Anyone with the code can join a club that is open. An organiser can also make a key that shows its nicknames, boards and tournament standings to whoever has it, or on a website.",
        "A tournament’s standings and replays, with your nickname and face: its club’s members, and whoever is in a room where one of them shows it. None of it is on a public board.",
        "Your friends list, your clubs, the coach’s notes on your matches, and the summary of your reaction and passing times: you.",
        "A report that you make: whoever runs this site. The player is not told.",
        "Whoever runs this site can read all that is stored. Your times may also be checked, to keep scripts off the leaderboard.",
      ],
    },
    {
      title: "How long it is kept",
      lines: [
        "Your name, results, friends and nicknames, and any moderator’s decision about you: until you delete your data.",
        `A player who never plays is forgotten after ${figures.idleDays} days, unless they are in a club in which someone has played.`,
        `A match’s moves, lag and pauses: ${figures.replayDays} days. An unfinished match that isn’t ranked, or a table: ${figures.unfinishedHours} hours after its last use.`,
        "Your place in a club’s finished tournaments: until you leave the club, it is deleted, or you delete your data.",
        "A report: until a moderator has dealt with it.",
        "After you delete your data, your old player id stays, with the time, whether a moderator had hidden it, and which clubs had removed it.",
        `The replay of a match with friends or in a tournament also stays for its ${figures.replayDays} days, without your name. Backups and logs last as long as whoever runs this site keeps them.`,
      ],
    },
    {
      title: "Your connection and your browser",
      lines: [
        "Your network address is counted in memory, to stop floods, and is not stored with your data. The site’s web server may note it when a request fails.",
        "The log has a line for each finished match, with your player id, lag and pauses.",
        "Your browser keeps your secret code, your settings and your place in unfinished matches. A cookie that lasts a minute carries the code to this site, which doesn’t store it.",
        `Some browsers clear all that after a week away. So another cookie keeps the secret code of each player on this device, for ${figures.cookieDays} days from your last visit. Only this site’s own page can ask for them. Deleting or removing a player takes theirs out.`,
      ],
    },
  ],
  contact: "Who runs this site",
  noContact: "They haven’t given an address. Ask whoever sent you the link.",
  yours: "Your data",
  download: "Download my data",
  downloadHint: "One JSON file. It names each match, whose moves are in its replay.",
  downloaded: "Your download has begun.",
  toDelete: "Delete it in Settings",
};

export type PrivacyTexts = typeof privacy;
export default privacy;
