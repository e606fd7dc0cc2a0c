import type { JSX } from "preact";

/** Smaller than this, a name takes two lines. */
const SMALLEST_ON_ONE = 0.6;
/** Two lines never fill evenly. */
const TWO_LINES = 1.7;
const [LEAST_ROOM, MOST_ROOM] = [4.5, 11];

let ruler: CanvasRenderingContext2D | null | undefined;

/** In ems of bold type. */
function widthOf(name: string): number {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  }
  return (ruler?.measureText(name).width ?? 60 * name.length) / 100;
}

/** In ems: enough for four names in five, so that one long one does not shrink all the others. */
export function roomFor(names: string[]): number {
  const widths = names.map(widthOf).sort((a, b) => a - b);
  const usual = Math.ceil(widths[Math.floor(widths.length * 0.8)] ?? 0);
  return Math.min(MOST_ROOM, Math.max(LEAST_ROOM, usual));
}

/** A long name shrinks to `room`, in ems, since two that were cut short could read the same. */
export function Nickname({ name, room }: { name: string; room?: number }): JSX.Element {
  const scale = room ? Math.min(1, (0.96 * room) / widthOf(name)) : 1;
  const size = scale < SMALLEST_ON_ONE ? Math.min(SMALLEST_ON_ONE, scale * TWO_LINES) : scale;
  return (
    <span class="nickname" style={{ fontSize: `${size.toFixed(2)}em` }}>
      {name}
    </span>
  );
}
