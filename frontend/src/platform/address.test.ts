import fc from "fast-check";
import { expect, test } from "vitest";
import { readAddress } from "./address";

const SITE = "https://spoons.test/";
const ID = "3f2b8c1e-5d4a-4e7b-9a60-1c2d3e4f5a6b";

const textOf = (alphabet: string, length: number) =>
  fc.string({ unit: fc.constantFrom(...alphabet), minLength: length, maxLength: length });
const code = textOf("0123456789BCDFGHJKMNPQRSTVWXYZ", 8);
const clubCode = textOf("0123456789BCDFGHJKMNPQRSTVWXYZ", 9);
const day = fc
  .date({ min: new Date("2020-01-01"), max: new Date("2040-01-01"), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));
const parts = (...each: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...each.map((one) => (typeof one === "string" ? fc.constant(one) : one)));

const LINKS = {
  match: parts("match", fc.uuid()),
  replay: parts("replay", fc.uuid()),
  challenge: parts("challenge", fc.uuid()),
  friend: parts("friend", textOf("0123456789abcdef", 32)),
  daily: parts("daily", textOf("0123456789abcdef", 32)),
  player: parts("player", textOf("0123456789abcdef", 32)),
  table: parts("table", code),
  "table's replay": parts("table", code, "replay"),
  club: parts("club", clubCode),
  tournament: parts("club", clubCode, fc.constantFrom("tournament", "wall")),
  "tournament's standings": parts("club", clubCode, "standings", fc.uuid()),
  "club's board": parts(
    "club",
    clubCode,
    fc.constantFrom("board", "projector"),
    fc.oneof(
      fc.constantFrom("today", "this-month", "2026-12", "2026-W53"),
      day,
      fc.tuple(day, day).map((ends) => ends.join("..")),
    ),
  ),
  "day's board": parts("leaderboard", day),
  "board's view": parts(
    "leaderboard",
    fc.constantFrom("all-time", "2026-W53"),
    fc.constantFrom("me", "friends"),
  ),
  archive: parts(
    "archive",
    day.map((one) => one.slice(0, 7)),
  ),
  plain: fc.constantFrom(
    ["learn"],
    ["help"],
    ["menu"],
    ["daily"],
    ["stats"],
    ["stats", "90"],
    ["drill"],
    ["table"],
    ["club"],
    ["players"],
    ["leaderboard"],
    ["settings", "transfer"],
  ),
};

const BEFORE = ["", "Join me: ", "(", "<", "[play](", "「", "“", "*", "\u200e", "We’re #1! "];
const AFTER = [
  ..."./,;:!?)]}>'\"*_~|…。、，！？）」』】”’»؟،।🥄\u200b\u200e\u2069\u00a0\n",
  ...[").", "...", "**", "&gt;", "&amp;utm_source=chat", "?fbclid=IwAR0a1", "#_=_", "'s"],
  ...[" see you there", "。快来玩", "快来玩", "\r\nSent from my phone"],
];

/** What is done to the whole of what follows the `#`. */
const CHANGES: ((fragment: string) => string)[] = [
  (same) => same,
  (fragment) => encodeURI(fragment),
  (fragment) => encodeURIComponent(fragment),
  (fragment) => encodeURIComponent(encodeURI(fragment)),
  (fragment) => `!${fragment}`,
  (fragment) => fragment.slice(1),
  (fragment) => fragment.toUpperCase(),
  (fragment) => fragment.replaceAll("-", "\u2011"),
];

test.each(Object.entries(LINKS))("a link to %s opens the same whatever surrounds it", (_, link) => {
  const surroundings = [BEFORE, AFTER].map((texts) => fc.constantFrom(...texts));
  const property = fc.property(
    link,
    fc.tuple(...surroundings),
    fc.constantFrom(...CHANGES),
    (wanted, [before, after], change) => {
      const message = `${before}${SITE}#${change(`/${wanted.join("/")}${after}`)}`;
      expect(readAddress(message)).toEqual({ parts: wanted });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test("an id that a mail client broke across lines is put together", () => {
  const property = fc.property(
    fc.uuid(),
    fc.nat(35),
    fc.constantFrom("\n", "\r\n> ", "%20", "\u00ad"),
    (id, at, gap) => {
      expect(readAddress(`#/replay/${id.slice(0, at)}${gap}${id.slice(at)}`).parts).toEqual([
        "replay",
        id,
      ]);
    },
  );
  fc.assert(property, { seed: 1 });
});

test("reading what was read changes nothing, whatever the address", () => {
  const property = fc.property(
    fc.constantFrom("table", "leaderboard", "archive", "x"),
    fc.string({ unit: "grapheme" }),
    (name, rest) => {
      const { parts: read, fault } = readAddress(`#/${name}/${rest}`);
      if (!fault)
        expect(readAddress(`#/${read.map(encodeURIComponent).join("/")}`).parts).toEqual(read);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.each([
  [`#/replay/${ID.slice(0, 30)}…`, "replay"],
  ["#/challenge/", "challenge"],
  ["#/match/none", "match"],
  ["#/friend/abc", "friend"],
  ["#/leaderboard/2026-02-31", "day"],
  ["#/leaderboard/0000-01-01", "day"],
  ["#/leaderboard/25-12-2026", "day"],
  ["#/leaderboard/2025-W53", "week"],
  ["#/leaderboard/tomorrow", "period"],
  ["#/archive/2026-13", "month"],
  ["#/repl", "screen"],
  ["#/constructor", "screen"],
])("%s is refused for its %s", (hash, fault) => {
  expect(readAddress(hash).fault).toBe(fault);
});

test.each(["", "#", "#/", "#/).", "#_=_", "#:~:text=Spoons"])("%j is the first screen", (hash) => {
  expect(readAddress(hash)).toEqual({ parts: [] });
});
