import { expect, test } from "vitest";
import { FactKind } from "../../../generated/spoons/game/v1/coach_pb";
import { type Changes, dealt } from "../../../testing/tables";
import { gapOf, outcomeOf } from "./outcome";

const GRABS = [
  { seat: 2, fourOfAKind: true },
  { seat: 0, reactionMs: 600 },
  { seat: 1, reactionMs: 900 },
];

function seenBy(viewer?: number, grabs: object[] = GRABS, changes: Changes = {}): unknown[] {
  const results = [{ grabs, loser: 3, lagMs: 200 }];
  const { table } = dealt(undefined, { viewer, results, ...changes });
  return table.results.flatMap((result) => [outcomeOf(table, result), gapOf(table, result)]);
}

test("each seat is told its own part in a deal, with times that leave out the lag", () => {
  expect([2, 0, 1, 3, undefined].map((viewer) => seenBy(viewer))).toEqual([
    ["first", { ms: 700, from: "afterYou" }],
    ["safe", { ms: 300, from: "afterYou" }],
    ["close", { ms: 700, from: "afterFirst" }],
    ["lost", { ms: 700, from: "afterFirst" }],
    ["watched", { ms: 700, from: "afterFirst" }],
  ]);
});

test("a late reach gives the margin, and a last life puts the viewer out", () => {
  const reviews = [{ facts: [{ kind: FactKind.LATE, ms: 40 }] }];
  const seats = [3, 3, 3, 0].map((lives) => ({ lives }));
  expect(seenBy(3, GRABS, { reviews, seats })).toEqual(["out", { ms: 40, from: "beforeYou" }]);
});

test("a spoon that was drawn, or was the only one, has no time", () => {
  const drawn = [{ seat: 2 }, { seat: 0, reactionMs: 3000, drawn: true }];
  expect(seenBy(0, drawn)).toEqual(["drawn", undefined]);
  expect(seenBy(3, [{ seat: 2 }])).toEqual(["lost", undefined]);
});
