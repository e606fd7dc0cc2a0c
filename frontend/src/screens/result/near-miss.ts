/** What a lost match came closest to, which is the reason to play another. */

import { FactKind } from "../../generated/spoons/game/v1/coach_pb";
import type { Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import { t } from "../../language/screens";
import { lastOf } from "../../platform/lists";

/** A reach that was later than this was not close. */
const CLOSE_MS = 400;

/** Nothing for someone who only watched. */
export function nearMiss({ viewer, seats, results, reviews }: Snapshot): string {
  if (viewer === undefined) return "";
  const own = results.filter(({ hands }) => hands.some(({ seat }) => seat === viewer));
  const fact = seats[viewer]?.lives ? undefined : lastOf(reviews)?.facts[0];
  const words = t.result.nearMiss;
  if (fact?.kind === FactKind.LATE && fact.ms <= CLOSE_MS)
    return words.late(format.seconds(Math.max(fact.ms, 10)));
  if (fact?.kind === FactKind.BEATEN_TO_FOUR && fact.count === 3) return words.oneCard;
  if (seats.length > 2 && lastOf(own)?.hands.length === 2) return words.lastTwo;
  const survived = own.filter(({ loser }) => loser !== viewer).length;
  return survived ? words.survived(survived) : words.none;
}
