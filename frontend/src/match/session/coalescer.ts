/**
 * Where rendering is slow, gathers other seats' cards so that several are drawn in one frame. A tap
 * that lands on a frame in progress waits for it. Any other event goes at once, behind those gathered.
 */

import type { Event } from "../../generated/spoons/game/v1/table_pb";
import { rendersSlowly } from "../../platform/rendering/render-cost";

const MOST_WAIT_MS = 300;

export class Coalescer {
  #gathered: Event[] = [];
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly deliver: (event: Event) => void) {}

  add(event: Event, viewer: number | undefined): void {
    const { kind } = event;
    const isCard = kind.case === "cardPassed" || kind.case === "cardPickedUp";
    this.#gathered.push(event);
    if (isCard && kind.value.seat !== viewer && rendersSlowly())
      this.#timer ??= setTimeout(() => this.#flush(), MOST_WAIT_MS);
    else this.#flush();
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const event of this.#gathered.splice(0)) this.deliver(event);
  }
}
