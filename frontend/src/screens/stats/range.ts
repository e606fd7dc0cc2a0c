/** The figures that a chart's height stands for. */

export interface Range {
  bottom: number;
  top: number;
}

/** At each end, one figure in this many may be left off the scale. More are no longer outliers. */
const ONE_IN = 10;
/** Of fewer than this, there is no saying which is the odd one. */
const FEWEST = 3;

/** Takes off the last figures if the gap before them is wider than all the rest, and than a step. */
function withoutFarEnd(ordered: number[], step: number, from = ordered[0] ?? 0): number[] {
  if (ordered.length < FEWEST) return ordered;
  const most = Math.ceil(ordered.length / ONE_IN);
  for (let kept = ordered.length - most; kept < ordered.length; kept++) {
    const [last = 0, next = 0] = ordered.slice(kept - 1);
    if (Math.abs(next - last) > Math.max(Math.abs(last - from), step))
      return ordered.slice(0, kept);
  }
  return ordered;
}

/** In whole steps. A figure that is far from all the others lies outside it. */
export function rangeOf(figures: number[], step: number, fromZero = false): Range {
  const rising = [...figures].sort((a, b) => a - b);
  const low = withoutFarEnd(rising, step, fromZero ? 0 : undefined);
  const usual = fromZero ? [0, ...low] : withoutFarEnd([...low].reverse(), step);
  const bottom = Math.floor(Math.min(...usual) / step) * step;
  return { bottom, top: Math.max(bottom + step, Math.ceil(Math.max(...usual) / step) * step) };
}
