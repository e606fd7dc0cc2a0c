/** Whether the player is getting better. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Day } from "../../api/shapes";
import { format } from "../../language";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { medianOf } from "../../platform/lists";
import { Tabs } from "../../widgets/Tabs";
import { Waiting } from "../../widgets/Waiting";
import { Chart, type Point } from "./Chart";

/** A trend compares the first and the last of this many days that have a figure. */
const TREND_DAYS = 5;

export function Progress({ count }: { count: number }): JSX.Element {
  const loaded = useLoaded(() => scores.days({ count }), count);
  const days = loaded.value;
  const labels = { 30: t.progress.days(30), 90: t.progress.days(90) };
  return (
    <section id="progress" class="stack">
      <Tabs name={t.progress.span} labels={labels} at={`${count}`} href={(to) => `#/stats/${to}`} />
      {!days && <Waiting on={loaded} />}
      {days && <PointsChart days={days} />}
      {days && (
        <TimeChart
          name="reaction"
          points={days.map(({ day, reaction_ms }) => ({ day, value: reaction_ms }))}
        />
      )}
      {days && (
        <TimeChart name="pace" points={days.map(({ day, pass_ms }) => ({ day, value: pass_ms }))} />
      )}
    </section>
  );
}

function PointsChart({ days }: { days: Day[] }): JSX.Element {
  const points = days.map(({ day, daily, par }) => ({
    day,
    value: daily?.ranked ? daily.points : null,
    par: par?.points,
  }));
  const compared = points.filter(({ value, par }) => value !== null && par !== undefined);
  const atPar = compared.filter(({ value, par = 0 }) => (value ?? 0) >= par).length;
  const summary = compared.length ? t.progress.atPar(atPar, compared.length) : "";
  return (
    <Chart
      name="points"
      title={t.progress.points}
      bars
      {...{ points, summary }}
      show={format.number}
    />
  );
}

function TimeChart({ name, points }: { name: "reaction" | "pace"; points: Point[] }): JSX.Element {
  const known = points.flatMap(({ value }) => value ?? []);
  const some = Math.min(TREND_DAYS, Math.floor(known.length / 2));
  const [before, now] = [medianOf(known.slice(0, some)), medianOf(known.slice(-some)) ?? 0];
  const [then, lately] = [format.seconds(before ?? now), format.seconds(now)];
  const trend = (before ?? 0) > now ? t.progress.quicker : t.progress.slower;
  const summary = then === lately ? t.progress.lately(lately) : trend(lately, then);
  return <Chart title={t.progress[name]} {...{ name, points, summary }} show={format.seconds} />;
}
