/** What the screens of clubs say, and how they put the API's refusals into words. */

import type { ClubBoard } from "../../api/clubs";
import { format } from "../../language";
import { words } from "../../language/club";
import { t } from "../../language/screens";
import { Failure } from "../../net/failure";
import { isDay, isWeek } from "../../platform/dates";
import { Refusal } from "../../widgets/attempt";

/** For `catch`. A fault that either of two names could have is worded for the one that has it. */
export function explained(error: unknown): never {
  const { code, field } = (error instanceof Failure && error.problem) || {};
  const said = words.refusals[`${field} ${code}`] ?? words.refusals[`${code}`];
  throw said ? new Refusal(said) : error;
}

export type Days = Pick<ClubBoard, "period" | "first_day" | "last_day">;

export function titleOf({ period, first_day: first, last_day: last }: Days): string {
  if (period === "all-time") return t.board.periods[period];
  if (!first || !last || !isDay(first) || !isDay(last)) return words.range;
  if (first === last) return format.day(first, "long");
  if (period === first.slice(0, 7)) return format.day(first, "month");
  return `${format.day(first, isWeek(period) ? "short" : "medium")} – ${format.day(last, "medium")}`;
}
