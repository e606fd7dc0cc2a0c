import fc from "fast-check";
import { expect, test } from "vitest";
import { Phase } from "../../generated/spoons/game/v1/table_pb";
import type { TableState } from "../../match/table-state";
import { after, anyHand, anyScramble, type Changes, dealt, grabBy } from "../../testing/tables";
import { moodOf } from "./mood";

const moods = ({ table }: TableState): string =>
  table.seats.map((_, seat) => moodOf(table, seat)).join(" ");

const SEEDED = { seed: 1, numRuns: 500 };

test("no face changes as others take spoons or touch noses, until the viewer has too", () => {
  const property = fc.property(anyScramble, ({ state, takers }) => {
    for (let count = 1; count <= takers.length; count++) {
      const scramble = after(state, ...takers.slice(0, count).map(grabBy));
      expect(scramble.table.phase).toBe(Phase.SCRAMBLE);
      expect(moods(scramble)).toBe(moods(state));
    }
  });
  fc.assert(property, SEEDED);
});

test("no face depends on any card, the viewer's own included, at any moment", () => {
  const phases = fc.constantFrom(Phase.PASSING, Phase.SCRAMBLE, Phase.DEAL_OVER, Phase.OVER);
  const deals = fc.array(anyHand, { minLength: 13, maxLength: 13 });
  const property = fc.property(
    ...([anyScramble, phases, fc.boolean(), deals, deals] as const),
    ({ state, takers }, phase, grabs, one, other) => {
      const { table } = after(state, ...(grabs ? [grabBy(state.table.viewer ?? 0)] : []));
      const holding = (cards: string[][]): TableState => {
        const hands = table.seats.map((_, seat) => ({ seat, cards: cards[seat] }));
        const results = [{ hands, grabs: takers.map((seat) => ({ seat })), loser: 0 }];
        const { seats, viewer, game, noStock } = table;
        return dealt(cards[0]?.join(" "), { seats, viewer, game, noStock, phase, results });
      };
      expect(moods(holding(one))).toBe(moods(holding(other)));
    },
  );
  fc.assert(property, SEEDED);
});

test("a seat with a card to pass is busy, and a viewer who is safe sees the scramble", () => {
  expect(moods(dealt())).toBe("busy calm calm calm");
  expect(moods(after(dealt(), grabBy(2), grabBy(0)))).toBe("smug startled smug startled");
});

const results = [{ grabs: [{ seat: 2 }, { seat: 0 }, { seat: 1 }], loser: 3 }];
const withLives = (...all: number[]) => all.map((lives) => ({ lives, handSize: 4 }));

test.each<[string, Changes, string]>([
  ["a deal's end", { phase: Phase.DEAL_OVER }, "calm startled smug hurt"],
  [
    "a last life",
    { phase: Phase.DEAL_OVER, seats: withLives(3, 3, 3, 0) },
    "calm startled smug out",
  ],
  ["the next dealing", { deal: 2, countdownMs: 1200 }, "calm calm calm hurt"],
  ["a win", { phase: Phase.OVER, winner: 0, seats: withLives(2, 1, 0, 0) }, "smug hurt out out"],
  ["a match ended in mid-deal", { phase: Phase.OVER, deal: 2 }, "calm calm calm calm"],
])("the faces at %s", (_, changes, expected) => {
  expect(moods(dealt(undefined, { results, ...changes }))).toBe(expected);
});
