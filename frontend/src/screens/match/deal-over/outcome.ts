/** A finished deal, as it went for the viewer. */

import { FactKind } from "../../../generated/spoons/game/v1/coach_pb";
import type { DealResult, Snapshot } from "../../../generated/spoons/game/v1/table_pb";
import { lastOf } from "../../../platform/lists";

export type Outcome = "first" | "four" | "safe" | "close" | "drawn" | "lost" | "out" | "watched";

export function outcomeOf({ viewer, seats }: Snapshot, { grabs, loser }: DealResult): Outcome {
  if (loser === viewer) return seats[loser]?.lives ? "lost" : "out";
  const own = grabs.find((grab) => grab.seat === viewer);
  if (!own) return "watched";
  if (own === grabs[0]) return "first";
  if (own.drawn) return "drawn";
  if (own.fourOfAKind) return "four";
  return own === lastOf(grabs) ? "close" : "safe";
}

export interface Gap {
  ms: number;
  from: "beforeYou" | "afterYou" | "afterFirst";
}

/**
 * When the last spoon went, from the viewer's own reach if there was one. It is on the coach's clock,
 * which leaves out the lag. A spoon that was drawn, or was the only one, has no time.
 */
export function gapOf({ viewer, reviews }: Snapshot, result: DealResult): Gap | undefined {
  const { grabs, lagMs } = result;
  const last = lastOf(grabs);
  if (!last || last.drawn || grabs.length < 2) return undefined;
  const late = lastOf(reviews)?.facts.find((fact) => fact.kind === FactKind.LATE);
  if (late) return { ms: late.ms, from: "beforeYou" };
  const own = grabs.find((grab) => grab.seat === viewer && grab !== last);
  const since = Math.max(lagMs, own?.reactionMs ?? 0);
  return { ms: Math.max(0, last.reactionMs - since), from: own ? "afterYou" : "afterFirst" };
}
