/** What the screens of clubs say, and how they put the API's refusals into words. */

import { type ClubBoard, refusalOf } from "../../api/clubs";
import { format } from "../../language";
import { words } from "../../language/club";
import { t } from "../../language/screens";
import { isDay, isWeek } from "../../platform/dates";
import { Refusal } from "../../widgets/attempt";
import { refuseName } from "../settings/Name";

/** For `catch`. It takes any name that was sent, since the fault may be its size. */
export function explained(name = ""): (error: unknown) => never {
  return (error) => {
    const said = words.refusals[refusalOf(error) ?? ""];
    if (said) throw new Refusal(said);
    return refuseName(name, error);
  };
}

export type Days = Pick<ClubBoard, "period" | "first_day" | "last_day">;

export function titleOf({ period, first_day: first, last_day: last }: Days): string {
  if (period === "all-time") return t.board.periods[period];
  if (!first || !last || !isDay(first) || !isDay(last)) return words.range;
  if (first === last) return format.day(first, "long");
  if (period === first.slice(0, 7)) return format.day(first, "month");
  return `${format.day(first, isWeek(period) ? "short" : "medium")} – ${format.day(last, "medium")}`;
}
