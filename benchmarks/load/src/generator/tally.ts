/** What the players have seen since the last report. */

import { PerformanceObserver } from "node:perf_hooks";

const fresh = () => ({ moves: 0, commands: 0, started: 0, finished: 0, refused: 0, failed: 0 });

export class Tally {
  counts = fresh();
  playing = 0;
  /** When each command was due, and how long after that its sender saw its effect. */
  #due: number[] = [];
  #latencies: number[] = [];
  /** This process's own stops to collect garbage, which are no fault of the server's. */
  #pauses: { startTime: number; duration: number }[] = [];

  constructor() {
    new PerformanceObserver((list) => this.#pauses.push(...list.getEntries())).observe({
      entryTypes: ["gc"],
    });
  }

  answered(due: number): void {
    this.#due.push(due);
    this.#latencies.push(performance.now() - due);
  }

  report(): Record<string, number> {
    const all = Float64Array.from(this.#latencies);
    const undisturbed = all.filter((latency, index) => {
      const due = this.#due[index] ?? 0;
      return !this.#pauses.some(
        ({ startTime, duration }) => startTime < due + latency && due < startTime + duration,
      );
    });
    const { counts, playing } = this;
    this.counts = fresh();
    this.#due = [];
    this.#latencies = [];
    this.#pauses = [];
    return {
      ...counts,
      playing,
      p50_ms: at(all.sort(), 0.5),
      p99_ms: at(all, 0.99),
      longest_ms: at(all, 1),
      undisturbed_p99_ms: at(undisturbed.sort(), 0.99),
    };
  }
}

function at(sorted: Float64Array, share: number): number {
  return sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
}
