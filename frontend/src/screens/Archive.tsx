import type { JSX } from "preact";
import { scores } from "../api/scores";
import type { Day } from "../api/shapes";
import { format } from "../language";
import figures from "../language/figures.json";
import { t } from "../language/screens";
import { useLoaded } from "../loading/loading";
import { starting, startPastDaily } from "../match/starting";
import { isBoardOpen, isKept, type Today, useToday } from "../match/today";
import { useUnfinished } from "../match/unfinished";
import { addDays, weekdayOf } from "../platform/dates";
import type { ScreenProps } from "../platform/router";
import { Page, Stepper } from "../widgets/Page";
import { StartFault } from "../widgets/Starters";
import { Waiting } from "../widgets/Waiting";

export function Archive({ path: [month] }: ScreenProps): JSX.Element {
  const today = useToday();
  return (
    <Page title={t.archive.title}>
      <p>{t.archive.about}</p>
      <StartFault />
      {today.value ? <Month today={today.value} month={month} /> : <Waiting on={today} />}
    </Page>
  );
}

function Month({ today, month }: { today: Today; month?: string }): JSX.Element {
  const yesterdayIsOpen = isBoardOpen(addDays(today.day, -1), today);
  const last = addDays(today.day, yesterdayIsOpen ? -2 : -1);
  const oldest = addDays(last, 1 - figures.archiveDays);
  const inRange = month && month >= oldest.slice(0, 7) && month <= last.slice(0, 7);
  const first = `${inRange ? month : last.slice(0, 7)}-01`;
  const begun = useUnfinished().map((match) => match.day);
  const days = useLoaded(() => scores.days({ last: addDays(first, 30), count: 31 }), first).value;
  const monday = addDays(first, -weekdayOf(first));
  const cells = Array.from({ length: 42 }, (_, cell) => addDays(monday, cell));
  const shown = first.slice(0, 7);
  const [before, after] = [addDays(first, -1), `${addDays(first, 31).slice(0, 7)}-01`];
  const known =
    days?.filter(({ day, daily, par }) => day.startsWith(shown) && (daily || par)) ?? [];
  const pointsOn = (day: string): number | undefined =>
    known.find((one) => one.day === day)?.daily?.points;
  const address = (day: string): string => `#/archive/${day.slice(0, 7)}`;
  return (
    <>
      <Stepper
        title={format.day(first, "month")}
        back={[t.archive.earlier, before >= oldest && address(before)]}
        forward={[t.archive.later, after <= last && address(after)]}
      />
      {month && !inRange && (
        <p class="notice">{t.archive.outOfRange(format.day(`${month}-01`, "month"))}</p>
      )}
      <div class="calendar">
        {cells.slice(0, 7).map((day) => (
          <span key={`name ${day}`} class="quiet" aria-hidden="true">
            {format.day(day, "initial")}
          </span>
        ))}
        {cells.map((day) =>
          day.startsWith(shown) ? (
            <DayButton
              key={day}
              day={day}
              points={pointsOn(day)}
              unfinished={begun.includes(day)}
              isToday={day === today.day}
              closed={day < oldest || day > last}
            />
          ) : (
            <span key={day} />
          ),
        )}
      </div>
      {known.length > 0 && (
        <section>
          <h2>{t.par.title}</h2>
          <p class="quiet list-title">{t.par.about}</p>
          <ul class="lines-list">
            {known.reverse().map((one) => (
              <DayRow key={one.day} {...one} today={today} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

interface DayProps {
  day: string;
  points?: number;
  unfinished: boolean;
  isToday: boolean;
  closed: boolean;
}

function DayButton({ day, points, unfinished, isToday, closed }: DayProps): JSX.Element {
  const scored = points === undefined ? "" : format.number(points);
  const label = [
    format.day(day, "full"),
    scored && t.result.summary(scored, false),
    unfinished && t.table.resume,
  ];
  return (
    <button
      type="button"
      data-day={day}
      data-points={points}
      data-unfinished={unfinished || undefined}
      aria-current={isToday ? "date" : undefined}
      disabled={closed || starting.value === "waiting"}
      onClick={() => startPastDaily(day)}
    >
      <span class="unseen">{label.filter(Boolean).join(". ")}</span>
      <span aria-hidden="true">
        {Number(day.slice(8))}
        {scored && <small>{scored}</small>}
      </span>
    </button>
  );
}

function DayRow({ day, daily, par, today }: Day & { today: Today }): JSX.Element {
  const address = daily && isKept(day, today) ? `match/${daily.match_id}` : `leaderboard/${day}`;
  return (
    <li>
      <a class="row-title" href={`#/${address}`}>
        <span>{format.day(day, "medium")}</span>
        <span class="quiet">
          {[
            par && t.par.short(format.number(par.points)),
            daily?.ranked === false && t.start.unranked,
          ]
            .filter(Boolean)
            .join(" · ")}
        </span>
      </a>
      {daily && <b class="outcome">{t.result.summary(format.number(daily.points), false)}</b>}
    </li>
  );
}
