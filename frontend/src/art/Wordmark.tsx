import type { JSX } from "preact";

/** The name, with a spoon for its p. Each layer is a path, a colour and a stroke's width, or 0 to fill. */
const LETTERS =
  "M54 22C46 10 17 10 17 29c0 18 39 10 39 29 0 18-31 18-41 6M125 54a18 18 0 1 0 36 0 18 18 0 1 0-36 0M179 54a18 18 0 1 0 36 0 18 18 0 1 0-36 0M234 72V36m0 17c0-23 33-23 33 0v19M312 39c-7-6-26-6-26 4 0 11 28 7 28 19 0 12-21 12-29 5";
const SPOON = "M84 68C66 54 80 24 98 27s15 38-8 42L78 104l-3-1z";
const HOLLOW = "M88 61C77 53 85 32 96 34s8 26-8 27z";
const EDGE = "#06291f";

export const WORDMARK: [path: string, colour: string, width: number, down?: number][] = [
  [LETTERS + SPOON, EDGE, 24, 6],
  [LETTERS + SPOON, EDGE, 24],
  [LETTERS, "#e0951a", 14, 2.5],
  [LETTERS, "#ffd166", 14],
  [SPOON, "#f2f6f9", 9],
  [SPOON, "#f2f6f9", 0],
  [HOLLOW, "#b4c1cb", 0],
];
export const WORDMARK_WIDTH = 328;

/** Drawn, so that it is there before the typeface is. */
export function Wordmark(): JSX.Element {
  return (
    <svg
      class="wordmark"
      viewBox={`0 0 ${WORDMARK_WIDTH} 124`}
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      {WORDMARK.map(([path, colour, width, down = 0], layer) => (
        <path
          key={layer}
          d={path}
          fill={width ? "none" : colour}
          stroke={colour}
          stroke-width={width}
          transform={`translate(0 ${down})`}
        />
      ))}
    </svg>
  );
}
