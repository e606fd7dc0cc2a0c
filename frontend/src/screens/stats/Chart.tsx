/** A figure for each day, as a picture, a sentence and a table. A day with none is a gap. */

import type { JSX } from "preact";
import { format } from "../../language";
import { t } from "../../language/screens";
import { lastOf } from "../../platform/lists";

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
  const step = bars ? 500 : 200;
  const bottom = bars ? 0 : Math.floor(Math.min(...figures) / step) * step;
  const top = Math.max(bottom + step, Math.ceil(Math.max(...figures) / step) * step);
  const scale: Scale = {
    x: (index) => (100 * (index + 0.5)) / points.length,
    y: (value) => 100 - (100 * (value - bottom)) / (top - bottom),
  };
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
            </svg>
            <p class="axis">
              {[points[0], lastOf(points)].map(
                (end) => end && <span key={end.day}>{format.day(end.day, "short")}</span>,
              )}
            </p>
          </div>
          <Figures {...{ known, bars, show, title }} />
        </>
      )}
    </figure>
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
      <summary>
        <span class="link">{t.progress.figures}</span>
        {bars && <span class="legend quiet">{t.par.legend}</span>}
      </summary>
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
