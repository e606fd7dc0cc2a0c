/** Lets a tap's own answer reach the screen before the table is rendered again. */

import { options } from "preact";

let waiting: (() => void)[] | undefined;

/** At once, unless a frame is being waited for. */
export function whenPainted(work: () => void): void {
  if (waiting) waiting.push(work);
  else work();
}

options.debounceRendering = (render) => queueMicrotask(() => whenPainted(render));

/** Holds back all rendering until the next frame has been painted. */
export function paintFirst(): void {
  if (waiting) return;
  waiting = [];
  requestAnimationFrame(() =>
    setTimeout(() => {
      const held = waiting ?? [];
      waiting = undefined;
      for (const work of held) work();
    }),
  );
}
