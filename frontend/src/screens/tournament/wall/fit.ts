/** A wall has nobody to scroll it, so its type is as large as lets everything fit. */

/** Up to this many people are all named, however small that makes them. */
export const A_CLASS = 40;

export interface Size {
  width: number;
  height: number;
}

export interface Fit {
  columns: number;
  rows: number;
  /** Of the type, in pixels. */
  size: number;
}

/** The best grid for that many cells, whose size is in ems, in a box whose size is in pixels. */
export function fit(count: number, cell: Size, box: Size): Fit {
  let best = { columns: 1, rows: 1, size: 0 };
  for (let columns = 1; columns <= Math.max(1, count); columns++) {
    const rows = Math.max(1, Math.ceil(count / columns));
    const size = Math.min(box.width / columns / cell.width, box.height / rows / cell.height);
    if (size > best.size) best = { columns, rows, size };
  }
  return best;
}

/** How many cells fit in type of that size. */
export function capacity(cell: Size, box: Size, size: number): number {
  const along = (side: keyof Size): number =>
    Math.max(1, Math.floor(box[side] / cell[side] / size));
  return along("width") * along("height");
}
