/**
 * How each face feels. It reads no card, so it cannot tell what a seat holds. Nor does it know of a
 * scramble until the viewer is out of danger, since noticing one is the game.
 */

import type { Mood } from "../../art/Expression";
import { Phase, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { fullHandOf, isSafe, justEnded } from "../../match/table-state";
import { lastOf } from "../../platform/lists";

export function moodOf(table: Snapshot, seat: number): Mood {
  const { lives = 0, handSize = 0, hasSpoon = false } = table.seats[seat] ?? {};
  if (!lives) return "out";
  if (table.phase === Phase.OVER && table.winner !== undefined)
    return seat === table.winner ? "smug" : "hurt";
  if (justEnded(table)) return moodAfterDeal(table, seat);
  if (table.countdownMs && !table.resuming)
    return seat === lastOf(table.results)?.loser ? "hurt" : "calm";
  if (table.phase === Phase.OVER || table.pause) return "calm";
  if (isSafe(table)) return hasSpoon ? "smug" : "startled";
  return handSize === fullHandOf(table) ? "busy" : "calm";
}

/** Of the deal that has just ended. Whoever took the last spoon has had a fright. */
export function moodAfterDeal({ results, seats }: Snapshot, seat: number): Mood {
  const { grabs = [], loser } = lastOf(results) ?? {};
  if (seat === loser) return seats[seat]?.lives ? "hurt" : "out";
  if (seat === grabs[0]?.seat) return "smug";
  return seat === lastOf(grabs)?.seat ? "startled" : "calm";
}
