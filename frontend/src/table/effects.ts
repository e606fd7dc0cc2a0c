/** Movement and sound. They only follow the state, so nothing ever waits for them. */

import { Phase } from "../generated/spoons/game/v1/table_pb";
import type { Happening } from "../match/seating";
import { dealerOf, type TableState, viewerOf } from "../match/table-state";
import { lastOf } from "../platform/lists";
import { playCue } from "../platform/sounds";

const FLIGHT_MS = 280;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function showHappening(happening: Happening, state: TableState, root: HTMLElement): void {
  const { table } = state;
  const viewer = viewerOf(table);
  if (happening.kind === "passed") {
    playCue("pass");
    fly(root, `slot-${happening.slot}`, destinationOf(state));
    return;
  }
  const { event, before } = happening;
  if (event.case === "cardPassed" && event.value.seat !== viewer) {
    const { seat, to } = event.value;
    fly(root, `hand-${seat}`, to === undefined ? "discards" : `pile-${to}`);
  } else if (event.case === "cardPickedUp") {
    const { seat } = event.value;
    if (seat === viewer) playCue("arrive");
    else if (seat === dealerOf(table)) fly(root, "stock", `hand-${seat}`);
  } else if (event.case === "stockReshuffled") {
    fly(root, "discards", "stock");
  } else if (event.case === "spoonTaken" && event.value.seat === viewer) {
    // Other seats' grabs make no sound: noticing them is the game.
    playCue("grab");
  } else if (event.case === "grabBarred" && event.value.earlyReach) {
    playCue("early");
  } else if (event.case === "snapshot" && before?.table.spoonsLeft === 0) {
    if (before.table.phase !== Phase.SCRAMBLE) return;
    if (!table.hand.length) return;
    const lost = lastOf(table.results)?.loser === viewer;
    playCue(table.winner === viewer ? "won" : lost ? "lost" : "survived");
  }
}

function destinationOf({ table }: TableState): string {
  const seats = table.seats.map((_, step) => (viewerOf(table) + step + 1) % table.seats.length);
  const left = seats.find((seat) => table.seats[seat]?.lives);
  return left === dealerOf(table) ? "discards" : `pile-${left}`;
}

function fly(root: HTMLElement, from: string, to: string): void {
  const layer = root.querySelector(".flights");
  const [start, end] = [from, to].map((anchor) =>
    root.querySelector(`[data-anchor="${anchor}"]`)?.getBoundingClientRect(),
  );
  // In a crowd, most seats' cards are not drawn.
  if (!layer || !start?.width || !end?.width || reducedMotion.matches) return;
  const card = layer.appendChild(document.createElement("span"));
  card.className = "card-back";
  const at = (box: DOMRect, turn: number): Keyframe => ({
    transform: `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) translate(-50%, -50%) rotate(${turn}deg)`,
  });
  const flight = card.animate([at(start, -25), at(end, 0)], {
    duration: FLIGHT_MS,
    easing: "ease-out",
  });
  flight.onfinish = () => card.remove();
}
