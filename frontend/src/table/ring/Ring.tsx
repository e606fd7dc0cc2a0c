/** Five seats or more, set round the middle: up the left, across the top and down the right. */

import type { ComponentChildren, JSX } from "preact";
import type { Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { times } from "../../platform/lists";
import { Seat } from "../seat/Seat";
import "./ring.css";
import "./sideways.css";

/** As in ring.css. Any number of seats that the top holds divides it. */
const COLUMNS = 120;

/** How the other seats are laid out on an upright screen, and on a wide one. */
const SHAPES = {
  tall: {
    sideColumns: 36,
    mostColumns: 40,
    perSide: (others: number) => Math.floor(Math.min(others - 2, 8) / 2),
  },
  wide: {
    sideColumns: 27,
    mostColumns: 30,
    perSide: (others: number) => Math.ceil((others - 2) / 4),
  },
};
type Shape = (typeof SHAPES)["tall"];

/** The grid area of the seat that many steps from the viewer's left. */
function areaOf(
  { sideColumns, mostColumns, perSide }: Shape,
  others: number,
  step: number,
): string {
  const side = perSide(others);
  const fromViewer = Math.min(step, others - 1 - step);
  if (fromViewer < side) {
    const column = step < side ? 1 : COLUMNS + 1 - sideColumns;
    // A neighbour also has the last row, for its cards.
    return `${side + 1 - fromViewer} / ${column} / span ${fromViewer ? 1 : 2} / span ${sideColumns}`;
  }
  const across = others - 2 * side;
  const width = Math.min(COLUMNS / across, mostColumns);
  const margin = (COLUMNS - across * width) / 2;
  return `1 / ${1 + margin + (step - side) * width} / span 1 / span ${width}`;
}

export function Ring({
  table,
  children,
}: {
  table: Snapshot;
  children: ComponentChildren;
}): JSX.Element {
  const { seats, viewer = 0 } = table;
  const others = seats.length - 1;
  const { tall, wide } = SHAPES;
  return (
    <div
      class="ring"
      data-full-top={others - 2 * wide.perSide(others) > 4 || undefined}
      style={{ "--tall-side": tall.perSide(others), "--wide-side": wide.perSide(others) }}
    >
      {times(others, (step) => (
        <div
          key={step}
          class={step === 0 || step === others - 1 ? "place neighbour" : "place"}
          data-wide-top={Math.min(step, others - 1 - step) >= wide.perSide(others) || undefined}
          style={{ "--tall": areaOf(tall, others, step), "--wide": areaOf(wide, others, step) }}
        >
          <Seat table={table} seat={(viewer + step + 1) % seats.length} />
        </div>
      ))}
      {children}
    </div>
  );
}
