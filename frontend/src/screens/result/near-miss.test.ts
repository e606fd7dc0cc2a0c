import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { FactKind } from "../../generated/spoons/game/v1/coach_pb";
import { SnapshotSchema } from "../../generated/spoons/game/v1/table_pb";
import { nearMiss } from "./near-miss";

/** South is out, after deals that those seats lost. The last was among `lastAmong`. */
function lost(losers: number[], lastAmong: number[], fact = {}) {
  const results = losers.map((loser, at) => ({
    loser,
    hands: (at === losers.length - 1 ? lastAmong : [0, 1, 2, 3]).map((seat) => ({ seat })),
  }));
  const seats = [0, 1, 1, 1].map((lives) => ({ lives }));
  return create(SnapshotSchema, { viewer: 0, seats, results, reviews: [{ facts: [fact] }] });
}

const [ALL, TWO] = [
  [0, 1, 2, 3],
  [0, 2],
];

test.each([
  ["Only 0.08\u00a0s too late!", lost([0, 0, 0], ALL, { kind: FactKind.LATE, ms: 80 })],
  ["You survived 2 deals.", lost([1, 0, 2, 0, 0], ALL, { kind: FactKind.LATE, ms: 900 })],
  ["One card short", lost([0, 0, 0], TWO, { kind: FactKind.BEATEN_TO_FOUR, count: 3 })],
  ["the last two", lost([0, 0, 0], TWO, { kind: FactKind.BEATEN_TO_FOUR, count: 2 })],
  ["Everyone starts", lost([0, 0, 0], ALL, { kind: FactKind.NEVER_REACHED })],
])("a loss says %s", (words, table) => {
  expect(nearMiss(table)).toContain(words);
});

test("a watcher is told nothing", () => {
  expect(nearMiss({ ...lost([0, 0, 0], ALL), viewer: undefined })).toBe("");
});
