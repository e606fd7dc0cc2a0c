import { addDays } from "../platform/dates";
import { locale } from ".";
import { t } from "./screens";

const MOMENT = {
  weekday: "short",
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
} as const;

/** When a board's UTC days begin and end here, which in Auckland is at lunch. */
export function hoursOf(firstDay: string, lastDay: string): string {
  const startOf = (day: string): string => new Date(day).toLocaleString(locale(), MOMENT);
  return t.runs(startOf(firstDay), startOf(addDays(lastDay, 1)));
}
