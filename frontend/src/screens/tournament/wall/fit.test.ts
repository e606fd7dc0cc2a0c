import fc from "fast-check";
import { expect, test } from "vitest";
import { capacity, fit } from "./fit";

const CELL = { width: 10, height: 2 };
const boxes = fc.record({
  width: fc.integer({ min: 200, max: 4000 }),
  height: fc.integer({ min: 200, max: 2200 }),
});

test("thirty names take the columns that give them the largest type", () => {
  expect(fit(30, CELL, { width: 900, height: 600 })).toEqual({ columns: 3, rows: 10, size: 30 });
});

test("every cell has a place inside the box", () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 200 }), boxes, (count, box) => {
      const { columns, rows, size } = fit(count, CELL, box);
      expect(columns * rows).toBeGreaterThanOrEqual(count);
      expect(columns * CELL.width * size).toBeLessThan(box.width + 0.01);
      expect(rows * CELL.height * size).toBeLessThan(box.height + 0.01);
    }),
  );
});

test("a box's capacity is the most that can be shown in type of that size", () => {
  fc.assert(
    fc.property(boxes, (box) => {
      const most = capacity(CELL, box, 16);
      expect(fit(most, CELL, box).size).toBeGreaterThanOrEqual(16);
      expect(fit(most + 1, CELL, box).size).toBeLessThan(16);
    }),
  );
});
