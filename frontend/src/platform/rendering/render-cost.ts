/** Whether rendering is slow enough here that decoration would get in a finger's way. */

/** A pass renders in about 4 ms on a CPU slowed four times. The frame after it takes more. */
const SLOW_RENDER_MS = 2.5;
/** Enough that a new screen, or code that is run for the first time, changes nothing. */
const RENDERS_TO_DECIDE = 8;

let slowness = 0;

export function noteRender(ms: number): void {
  const next = slowness + (ms > SLOW_RENDER_MS ? 1 : -1);
  slowness = Math.min(Math.max(next, 0), 2 * RENDERS_TO_DECIDE);
}

export const rendersSlowly = (): boolean => slowness >= RENDERS_TO_DECIDE;
