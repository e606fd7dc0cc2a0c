import { expect, test } from "vitest";
import { dealt } from "../../testing/tables";
import { bestSet, hasFour, leansOf } from "./set";

test.each([
  ["2C 5D 9H JS KC", ""],
  ["2C 7D 9H 7S KC", "7D 7S"],
  ["9H 7D 7S 9C KC", "9H 9C"],
  ["9H 7D 7S 9C 7C", "7D 7S 7C"],
])("of %s, the set is %j", (hand, set) => {
  expect(bestSet(dealt(hand)).join(" ")).toBe(set);
});

test("four of a kind ends as soon as one of them is passed", () => {
  const four = dealt("7H 7D 2C 7S 7C");
  const passing = (card?: string): boolean => hasFour({ ...four, passing: card });
  expect([passing(), passing("2C"), passing("7D")]).toEqual([true, true, false]);
});

test("a set's cards lean toward its middle, and the others stand straight", () => {
  const state = dealt("7H 2C 7S KD 7C");
  expect(leansOf(state.slots, bestSet(state))).toEqual([1, 0, 0, 0, -1]);
});
