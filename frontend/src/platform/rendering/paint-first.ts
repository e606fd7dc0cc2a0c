/** Lets a tap's own answer reach the screen before the table is rendered again. */

import { options } from "preact";
import { noteRender } from "./render-cost";

let waiting: (() => void)[] | undefined;

/** At once, unless a frame is being waited for. */
export function whenPainted(work: () => void): void {
  if (waiting) waiting.push(work);
  else work();
}

function timed(render: () => void): void {
  const began = performance.now();
  render();
  noteRender(performance.now() - began);
}

options.debounceRendering = (render) => queueMicrotask(() => whenPainted(() => timed(render)));

/** Holds back all rendering until the next frame has been painted. */
export function paintFirst(): void {
  if (waiting) return;
  waiting = [];
  // Not by a timer: Chromium runs none for up to 100 ms while a finger is down.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      const held = waiting ?? [];
      waiting = undefined;
      for (const work of held) work();
    }),
  );
}
