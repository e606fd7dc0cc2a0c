import { expect, test } from "vitest";
import { noteRender, rendersSlowly } from "./render-cost";

function afterRenders(count: number, ...ms: number[]): boolean {
  for (let round = 0; round < count; round++) ms.forEach(noteRender);
  return rendersSlowly();
}

test("only a run of slow renders counts, and a run of quick ones undoes it", () => {
  expect(afterRenders(5, 80)).toBe(false);
  expect(afterRenders(100, 1, 1, 30)).toBe(false);
  expect(afterRenders(1000, 4)).toBe(true);
  expect(afterRenders(3, 1)).toBe(true);
  expect(afterRenders(10, 1)).toBe(false);
});
