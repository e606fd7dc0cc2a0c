/** The help page in English. It is apart from the texts, since few visits need it. */

import figures from "../figures.json";

const { spoons, pig } = figures.seats;

const help = {
  before: [
    {
      title: "Rules",
      lines: [
        "Everyone holds four cards. In the middle is one spoon fewer than there are players.",
        "Pick up a fifth card, then pass any one to your left. There are no turns, so be quick.",
        "With four of a kind, grab a spoon. Once one is gone, anyone may grab.",
        `Whoever is left without a spoon loses one of ${figures.lives} lives. The last player in wins.`,
        "The dealer draws from the stock. Whoever took the first spoon deals next.",
      ],
    },
    {
      title: "Controls",
      lines: [
        "Tap a card, or press 1 to 5, to pass it.",
        "Tap a spoon, or press Space, to grab.",
        "P pauses and resumes. Enter goes on to the next deal. H reads your hand to a screen reader.",
      ],
    },
  ],
  after: [
    {
      title: "Pig",
      lines: [
        `Pig is for ${pig.least} to ${pig.most}. It has one rank for each player, and no stock or spoons.`,
        "Everyone holds four cards. Pass one to your left, and then pick one up from your right. Keys 1 to 4 pass.",
        "With four of a kind, touch your nose: tap the snout, or press Space. It makes no sound, so watch the faces, and copy anyone who does it.",
        "The last to copy gets a letter, and whoever spells the word is out. It is P-I-G with three lives, and D-O-N-K-E-Y with six.",
        "The last two players use a stock and pass one of five cards, or they could wait for ever.",
        "Points and the house rules are as in Spoons.",
      ],
    },
    {
      title: "The Daily",
      lines: [
        "Everyone gets the same cards, at Normal speed. A new one opens at midnight UTC.",
        "Only your first try of the day is ranked. You can leave it and come back.",
        `Start each Daily within ${figures.streakHours} hours of the last to keep your streak, win or lose.`,
        "Par is what a computer model of a regular player usually scores on that day’s cards. It shows how hard the day was.",
        "Between equal points, the shorter play time is listed first.",
      ],
    },
    {
      title: "With friends",
      lines: [
        `Make a table and send its link. It seats up to ${spoons.most} for Spoons and ${pig.most} for Pig, people or bots, and is never ranked. Others can watch.`,
        `With “First out”, a match ends as soon as someone is out, and the most points win. That is the default from ${figures.firstOutFrom} seats up, so that nobody sits idle.`,
        `These matches don’t pause. If you leave the page, or hold a full hand for ${figures.dawdlingSeconds} seconds, a bot plays for you until you’re back.`,
        "Faster connections are slowed to match the slowest, so nobody has an edge.",
        `Any finished match can be replayed face up for ${figures.replayDays} days. A Daily’s replay opens once its board has closed.`,
      ],
    },
    {
      title: "Tournaments",
      lines: [
        `Press “Tournament” and put that screen on a wall. Up to ${figures.clubMembers} people scan its code, give a nickname, and all play at once.`,
        `Each round lasts ${figures.tournament.roundMinutes} minutes, at a new table, and nobody is out. The best ${figures.tournament.finalists} then play a final with one life each, which decides the first places.`,
        "Someone who is late plays from the next round. While you’re away a bot plays for you, and its spoons earn you no points.",
        "A tournament belongs to a club, which keeps its standings. Nothing of it is public or ranked.",
      ],
    },
    {
      title: "Clubs",
      lines: [
        `A club gives a class, a family or an office of up to ${figures.clubMembers} its own leaderboard for the Daily. Make one, and share its link, QR code or code.`,
        "Joining takes only a nickname, which nobody outside the club can see.",
        "Sharing a tablet? Press “Not you?” on the first screen to add a player, and each has their own Daily and streak.",
      ],
    },
    {
      title: "Our house rules",
      lines: [
        `Reach too early and you can’t grab for ${figures.earlyReachSeconds} seconds.`,
        `Spoons still there ${figures.scrambleSeconds} seconds after the first has gone are shared out by lot.`,
        `On a slow connection, up to ${figures.fairRoundTripMs} ms there and back, the bots are slowed to match.`,
        `A solo match pauses if you leave the page, or hold a full hand for ${figures.idleSeconds} seconds. Your first pass after a pause takes a moment.`,
        "The bots can’t see your cards.",
      ],
    },
    {
      title: "Tips",
      lines: [
        "Choose one rank early and let everything else go. A fast pass is worth more than a clever one.",
        "Glance at the spoons after every card. You don’t need a good hand to survive.",
        "As dealer you always have a next card, so set the pace.",
        "West has quick hands, North has sharp eyes, and East often forgets to look up.",
      ],
    },
    {
      title: "History",
      lines: [
        "According to Wikipedia, Spoons grew out of Pig, a children’s favourite played in the United States since the early 1900s. Pig needs no cutlery: you touch your nose, and the last to copy you loses.",
        "A version called Spoof, with spools or spoons, was written down in 1946, and the name Spoons in 1990. Richard L. Frey thought Pig came from Vive l’Amour, known from 1821.",
        "We follow the version with a stock and three lives that pagat.com describes, but for one thing: there you pass first and never hold five cards.",
      ],
    },
  ],
};

export type HelpTexts = typeof help;
export default help;
