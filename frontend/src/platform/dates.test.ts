import { expect, test } from "vitest";
import { mondayOf, weekOf } from "./dates";

test.each([
  ["2026-12-25", "2026-W52", "2026-12-21"],
  ["2027-01-03", "2026-W53", "2026-12-28"],
  ["2025-12-29", "2026-W01", "2025-12-29"],
])("%s is in %s, which begins on %s", (day, week, monday) => {
  expect([weekOf(day), mondayOf(week)]).toEqual([week, monday]);
});
