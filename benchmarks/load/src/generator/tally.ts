/** What the players have seen since the last report. */

import { PerformanceObserver } from "node:perf_hooks";

const fresh = () => ({ moves: 0, commands: 0, started: 0, finished: 0, refused: 0, failed: 0 });

export class Tally {
  counts = fresh();
  playing = 0;
  /** How long after each command was due its sender saw its effect. */
  #latencies: number[] = [];
  /** This process's own stops to collect garbage, which are no fault of the server's. */
  #paused = 0;

  constructor() {
    new PerformanceObserver((list) => {
      for (const { duration } of list.getEntries()) this.#paused += duration;
    }).observe({ entryTypes: ["gc"] });
  }

  answered(due: number): void {
    this.#latencies.push(performance.now() - due);
  }

  report(): object {
    const counts = { ...this.counts, playing: this.playing };
    const report = { counts, latencies_ms: this.#latencies, paused_ms: this.#paused };
    this.counts = fresh();
    this.#latencies = [];
    this.#paused = 0;
    return report;
  }
}
