import type { JSX } from "preact";
import type { Board } from "../../api/shapes";
import { format } from "../../language";
import { hoursOf } from "../../language/board-hours";
import { t } from "../../language/screens";
import { addDays, isDay, isWeek, mondayOf, weekOf } from "../../platform/dates";
import { Stepper } from "../../widgets/Page";

interface Props {
  board: Board;
  /** Whether a later period has begun. A board stays open for the first hour of the next. */
  isPast: boolean;
  address(period: string): string;
}

export function PeriodTitle({ board, isPast, address }: Props): JSX.Element {
  const { period, closed, total } = board;
  const monday = isWeek(period) && mondayOf(period);
  const shifted = (steps: number): string =>
    address(monday ? weekOf(addDays(monday, 7 * steps)) : addDays(period, steps));
  let title = t.board.periods["all-time"];
  if (monday) title = t.board.week(Number(period.slice(6)), period.slice(0, 4));
  else if (isDay(period)) title = format.day(period, "long");
  const facts = [
    monday && `${format.day(monday, "short")} – ${format.day(addDays(monday, 6), "short")}`,
    t.board.players(total),
    closed && t.board.closed,
  ];
  return (
    <div class="board-title">
      <Stepper
        title={title}
        back={[t.board.earlier, period !== "all-time" && shifted(-1)]}
        forward={[t.board.later, isPast && shifted(1)]}
      />
      <p class="quiet">{facts.filter(Boolean).join(" · ")}</p>
      {period !== "all-time" && (
        <p class="hours quiet">{hoursOf(monday || period, monday ? addDays(monday, 6) : period)}</p>
      )}
    </div>
  );
}
