import type { JSX } from "preact";

/** Smaller than this, a name takes two lines. */
const SMALLEST_ON_ONE = 0.6;
/** Two lines never fill evenly. */
const TWO_LINES = 1.7;

let ruler: CanvasRenderingContext2D | null | undefined;

/** In ems of bold type. */
export function widthOf(name: string): number {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d");
    if (ruler) ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  }
  return (ruler?.measureText(name).width ?? 60 * name.length) / 100;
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
