/** A frame on another site, and how to make one, in English. */

const embed = {
  play: "Play against bots",
  again: "Play again",
  points: (points: string) => `${points} points`,
  daily: "Play today’s Daily",
  dailyHint: "Opens Spoons in a new tab",
  unknown: "This frame’s address is wrong, or cut short.",
  refusals: {
    wrongKey: "This club’s key no longer works. Ask its organiser for a new one.",
    noSuchPeriod: "There is no board for that period. Try today, this-week or all-time.",
    notInPublic: "This site doesn’t show clubs on other sites.",
  },

  onYourSite: "Spoons on your own site",
  pasteGame: "Paste this into a web page, and its visitors can play there:",
  pasteBoard: "Or this, for today’s leaderboard:",
  copyLine: "Copy the line",
  key: {
    title: "Show the board elsewhere",
    about:
      "A read-only key shows this club’s board on a website, on a computer that nobody is signed in on, or to a script. It can’t join or change anything.",
    warning:
      "Whoever has the key can read the members’ nicknames and scores, and could match those scores to the public leaderboard.",
    make: "Make a read-only key",
    has: "This club has one. It was shown only when it was made.",
    once: "Copy what you need now, since it is shown only this once.",
    wall: "The wall, for any computer:",
    paste: "The line to paste into a web page:",
    forScripts: "The key, for a script:",
    copy: "Copy the key",
    replace: "Replace the key",
    replaceSure: "Replace the key? Whatever uses the old one stops working.",
    revoke: "Revoke the key",
    revokeSure: "Revoke the key? Whatever uses it stops working.",
    revoked: "The key no longer works.",
  },
};

export type EmbedTexts = typeof embed;
export default embed;
