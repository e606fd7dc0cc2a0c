/** When to suggest another speed. */

import type { Result } from "../api/shapes";
import type { SpeedName } from "../platform/settings";

/** Of the nine that a winner survives. */
const FEW_DEALS = 3;
const NEXT: Partial<Record<SpeedName, SpeedName>> = { slow: "normal", normal: "fast" };

const survived = ({ deals }: Result): number => deals.filter((deal) => deal.survived).length;
const lost = (result: Result): number => result.deals.length - survived(result);

const isHeavyLoss = (result: Result): boolean =>
  result.finished && !result.won && survived(result) <= FEW_DEALS;
const isClearWin = (result: Result): boolean => result.won && lost(result) <= 1;

/** Goes by that match and the solo one of its game before it. The history has the latest first. */
export function suggestedSpeed(history: Result[], matchId: string): SpeedName | undefined {
  const [latest, ...earlier] = history.filter((result) => result.mode !== "friends");
  const before = earlier.find((result) => result.game === latest?.game);
  if (latest?.match_id !== matchId || !before) return undefined;
  const both = [latest, before];
  if (both.every((result) => isHeavyLoss(result) && result.speed !== "slow")) return "slow";
  return both.every(isClearWin) && latest.speed === before.speed ? NEXT[latest.speed] : undefined;
}
