/** A figure for each day, as a picture, a sentence and a table. A day with none is a gap. */

import type { JSX } from "preact";
import { format } from "../../language";
import { t } from "../../language/screens";
import { lastOf } from "../../platform/lists";
import { rangeOf } from "./range";

export interface Point {
  day: string;
  value: number | null;
  par?: number;
}

interface Props {
  name: string;
  title: string;
  summary: string;
  points: Point[];
  /** Bars from zero with par across them, and not a line. */
  bars?: boolean;
  show(value: number): string;
}

/** Percentages of the picture, which stretches to any width. */
interface Scale {
  x(index: number): number;
  y(value: number): number;
}

export function Chart({ name, title, summary, points, bars, show }: Props): JSX.Element {
  const known = points.filter(({ value }) => value !== null);
  const figures = points.flatMap(({ value, par }) => [value ?? [], par ?? []].flat());
  const { bottom, top } = rangeOf(figures, bars ? 500 : 200, bars);
  const isOff = (value: number | null): value is number =>
    value !== null && (value < bottom || value > top);
  const outliers = points.map(({ value }) => value).filter(isOff);
  const scale: Scale = {
    x: (index) => (100 * (index + 0.5)) / points.length,
    y: (value) => Math.min(100, Math.max(0, (100 * (top - value)) / (top - bottom))),
  };
  const rings = points.map(({ value }, at) =>
    isOff(value) ? `M${scale.x(at)} ${scale.y(value)}h0` : "",
  );
  return (
    <figure class="box chart" data-chart={name}>
      <figcaption>
        <h3>{title}</h3>
        <p class="quiet">{known.length ? summary : t.progress.nothing}</p>
      </figcaption>
      {known.length > 0 && (
        <>
          <div class="plot" aria-hidden="true">
            <p class="axis upright">
              <span>{show(top)}</span>
              <span>{show(bottom)}</span>
            </p>
            <svg
              viewBox="0 0 100 100"
              preserveAspectRatio="none"
              aria-hidden="true"
              data-dense={points.length > 45 || undefined}
            >
              <path class="grid" d="M0 0H100M0 50H100M0 100H100" />
              {bars ? <Bars points={points} {...scale} /> : <Line points={points} {...scale} />}
              <path class="off-scale" d={rings.join("")} />
            </svg>
            <p class="axis">
              {[points[0], lastOf(points)].map(
                (end) => end && <span key={end.day}>{format.day(end.day, "short")}</span>,
              )}
            </p>
          </div>
          <p class="chart-key">
            {bars && <BarsKey />}
            {outliers.length > 0 && (
              <span data-key="off-scale">{t.progress.offScale(outliers.map(show).join(", "))}</span>
            )}
          </p>
          <Figures {...{ known, bars, show, title }} />
        </>
      )}
    </figure>
  );
}

function BarsKey(): JSX.Element {
  return (
    <>
      <span data-key="reached">{t.progress.reached}</span>
      <span data-key="below">{t.progress.below}</span>
      <span data-key="par">{t.par.title}</span>
    </>
  );
}

function Bars({ points, x, y }: Scale & { points: Point[] }): JSX.Element {
  const half = 38 / points.length;
  const pars = points.map(({ par }, at) =>
    par === undefined ? "" : `M${x(at) - 1.3 * half} ${y(par)}h${2.6 * half}`,
  );
  return (
    <>
      {points.map(({ day, value, par = 0 }, at) => {
        if (value === null) return null;
        // Even no points is a day played, and not a gap.
        const height = Math.max(2, 100 - y(value));
        return (
          <rect
            key={day}
            x={x(at) - half}
            y={100 - height}
            width={2 * half}
            height={height}
            data-below={value < par || undefined}
          />
        );
      })}
      <path class="par" d={pars.join("")} />
    </>
  );
}

function Line({ points, x, y }: Scale & { points: Point[] }): JSX.Element {
  const places = points.map(({ value }, at) => (value === null ? "" : `${x(at)} ${y(value)}`));
  const line = places.map((place, at) => place && `${places[at - 1] ? "L" : "M"}${place}`);
  return (
    <>
      <path class="line" d={line.join("")} />
      <path class="dots" d={places.map((place) => place && `M${place}h0`).join("")} />
    </>
  );
}

function Figures({
  known,
  bars,
  show,
  title,
}: Pick<Props, "bars" | "show" | "title"> & { known: Point[] }): JSX.Element {
  return (
    <details>
      <summary class="link">{t.progress.figures}</summary>
      <table class="figures" aria-label={title}>
        <tbody>
          {[...known].reverse().map(({ day, value, par }) => (
            <tr key={day}>
              <th scope="row">{format.day(day, "short")}</th>
              <td>{show(value ?? 0)}</td>
              {bars && <td class="quiet">{par === undefined ? "–" : t.par.short(show(par))}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
