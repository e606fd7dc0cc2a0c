import { expect, test } from "vitest";
import { times } from "../../platform/lists";
import { rangeOf } from "./range";

const improving = times(29, (day) => 1100 - (300 * day) / 28);

test.each([
  ["one slow day", [...improving, 8000], 800, 1200],
  ["two slow days", [...improving, 8000, 8100], 800, 1200],
  ["a slow day and a far slower one", [...improving, 3000, 30_000], 800, 1200],
  ["one quick day", [...improving, 50], 800, 1200],
  ["one of each", [...improving, 50, 8000], 800, 1200],
  ["one of three days", [900, 1000, 8000], 800, 1000],
])("%s does not set the scale", (_, figures, bottom, top) => {
  expect(rangeOf(figures, 200)).toEqual({ bottom, top });
});

test.each([
  ["a day that is only a little slow", [...improving, 1350], 800, 1400],
  ["a third of the days", [...improving, ...times(14, () => 3000)], 800, 3000],
  ["either of two days", [900, 8000], 800, 8000],
  ["a single day", [1000], 1000, 1200],
])("%s stays on the scale", (_, figures, bottom, top) => {
  expect(rangeOf(figures, 200)).toEqual({ bottom, top });
});

test("bars start at zero, and one great day does not flatten them", () => {
  expect(rangeOf([100, 200, 350, 2750], 500, true)).toEqual({ bottom: 0, top: 500 });
  expect(rangeOf([1400, 1500, 2750], 500, true)).toEqual({ bottom: 0, top: 3000 });
});
