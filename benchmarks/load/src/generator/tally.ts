/** What the players have seen since the last report. */

const fresh = () => ({ moves: 0, commands: 0, started: 0, finished: 0, refused: 0, failed: 0 });

export class Tally {
  counts = fresh();
  /** From when each command was due until its sender saw its effect. */
  latencies: number[] = [];
  playing = 0;

  report(): Record<string, number> {
    const sorted = Float64Array.from(this.latencies).sort();
    const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
    const { counts, playing } = this;
    this.counts = fresh();
    this.latencies = [];
    return { ...counts, playing, p50_ms: at(0.5), p99_ms: at(0.99), longest_ms: at(1) };
  }
}
