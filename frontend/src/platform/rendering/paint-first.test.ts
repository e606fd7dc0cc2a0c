import { expect, test, vi } from "vitest";
import { paintFirst, whenPainted } from "./paint-first";

test("work waits for a tap's frame, and for no timer, since none runs under a finger", () => {
  const asked: (() => void)[] = [];
  vi.useFakeTimers();
  vi.stubGlobal("requestAnimationFrame", (callback: () => void) => asked.push(callback));
  const nextFrame = (): void => {
    for (const callback of asked.splice(0)) callback();
  };
  const work = vi.fn();
  paintFirst();
  whenPainted(work);
  nextFrame();
  expect(work).not.toHaveBeenCalled();
  nextFrame();
  expect(work).toHaveBeenCalledOnce();
  whenPainted(work);
  expect(work).toHaveBeenCalledTimes(2);
});
