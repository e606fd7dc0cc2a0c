/** Cards and spoons on their way. They follow the state and pass under all else, so hide nothing. */

import type { Happening } from "../../match/seating";
import { dealerOf, isSafe, type TableState, viewerOf } from "../../match/table-state";
import { paintFirst, whenPainted } from "../../platform/rendering/paint-first";
import { rendersSlowly } from "../../platform/rendering/render-cost";
import { positionOf } from "../positions";
import "./flights.css";

const [CARD_MS, SPOON_MS, LAST_SPOON_MS, SHOCK_MS] = [280, 240, 400, 520];
const LAST_SPOON_LIFT = 1.6;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

const anchor = (name: string): string => `[data-anchor="${name}"]`;
const faceOf = ({ table }: TableState, seat: number): string =>
  `[data-seat="${positionOf(table, seat)}"] .face`;

/** Call it before the table is drawn again, while what flies is still where it was. */
export function showFlight(happening: Happening, state: TableState, root: HTMLElement): void {
  if (reducedMotion.matches) return;
  const { table } = state;
  if (happening.kind === "passed") {
    flyOwnCard(root, state, happening.slot);
    return;
  }
  const { event, before } = happening;
  if (event.case === "snapshot") anchors.clear();
  else if (event.case === "cardPassed" && event.value.seat !== table.viewer) {
    const { seat, to } = event.value;
    flyBack(root, `hand-${seat}`, to === undefined ? "discards" : `pile-${to}`);
  } else if (event.case === "cardPickedUp") {
    const { seat } = event.value;
    if (seat !== table.viewer && seat === dealerOf(table)) flyBack(root, "stock", `hand-${seat}`);
  } else if (event.case === "stockReshuffled") {
    flyBack(root, "discards", "stock");
  } else if (event.case === "spoonTaken" && (isSafe(table) || !table.spoonsLeft)) {
    const face = boxOf(root, faceOf(state, event.value.seat));
    const place = state.spoons.findIndex((there, at) => !there && before?.spoons[at]);
    const spoon = `[data-place="${place}"] .spoon`;
    if (table.spoonsLeft) flyCopy(root, spoon, face, SPOON_MS);
    else if (face) {
      flyCopy(root, spoon, face, LAST_SPOON_MS, LAST_SPOON_LIFT);
      shock(root, face);
    }
  }
}

/** Its first step only moves a layer, which needs no layout and no painting. The rest follows. */
function flyOwnCard(root: HTMLElement, state: TableState, slot: number): void {
  const selector = `${anchor(`slot-${slot}`)} .slot`;
  const holder = root.querySelector(selector);
  holder?.setAttribute("data-leaving", "");
  paintFirst();
  whenPainted(() => {
    const left = leftOfViewer(state);
    const heap = left === dealerOf(state.table) ? "discards" : `pile-${left}`;
    const to = anchorBox(root, heap) ?? boxOf(root, faceOf(state, left));
    flyCopy(root, `${selector} .card`, to, CARD_MS);
    holder?.removeAttribute("data-leaving");
  });
}

function leftOfViewer({ table }: TableState): number {
  const seats = table.seats.map((_, step) => (viewerOf(table) + step + 1) % table.seats.length);
  return seats.find((seat) => table.seats[seat]?.lives) ?? 0;
}

/** In a crowd, most seats' cards are not drawn. */
function boxOf(root: HTMLElement, selector: string): DOMRect | undefined {
  const box = root.querySelector(selector)?.getBoundingClientRect();
  return box?.width ? box : undefined;
}

/** Measuring between two moves would lay the table out again, and only a snapshot moves these. */
const anchors = new Map<string, DOMRect | undefined>();
addEventListener("resize", () => anchors.clear());

function anchorBox(root: HTMLElement, name: string): DOMRect | undefined {
  if (!anchors.get(name)) anchors.set(name, boxOf(root, anchor(name)));
  return anchors.get(name);
}

const at = ({ x, y, width, height }: DOMRect, more: string): string =>
  `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%) ${more}`;

/** While anything moves, a tap waits for the next frame, which a slow phone cannot afford. */
function flyBack(root: HTMLElement, from: string, to: string): void {
  if (rendersSlowly()) return;
  const [start, end] = [anchorBox(root, from), anchorBox(root, to)];
  if (!start || !end) return;
  const transform = [at(start, "rotate(-25deg)"), at(end, "rotate(0deg)")];
  // Each way keeps one card, so that nothing is laid out or painted for a pass.
  const piece =
    root.querySelector<HTMLElement>(`.flights [data-from="${from}"]`) ?? pieceOf("card-back");
  if (!piece.isConnected) {
    piece.dataset.from = from;
    root.querySelector(".flights")?.appendChild(piece);
  }
  piece.animate({ transform }, { easing: "ease-out", duration: CARD_MS });
}

/** The very card or spoon, which shrinks to the size of where it goes. A `lift` enlarges it first. */
function flyCopy(
  root: HTMLElement,
  selector: string,
  end: DOMRect | undefined,
  ms: number,
  lift?: number,
): void {
  const [original, start] = [root.querySelector(selector), boxOf(root, selector)];
  if (!original || !start || !end) return;
  const piece = pieceOf("copy");
  piece.append(original.cloneNode(true));
  piece.style.width = `${start.width}px`;
  const turn = end.x < start.x ? -18 : 18;
  const transform = [
    at(start, "rotate(0deg) scale(1)"),
    ...(lift ? [at(start, `rotate(${-turn}deg) scale(${lift})`)] : []),
    at(end, `rotate(${turn}deg) scale(${end.height / start.height})`),
  ];
  launch(root, piece, { transform }, { duration: ms });
}

/** A ring that spreads from whoever took the last spoon, as it lands. */
function shock(root: HTMLElement, face: DOMRect): void {
  const piece = pieceOf("shock");
  piece.style.width = piece.style.height = `${face.width * 4}px`;
  const keyframes = { transform: [at(face, "scale(0.25)"), at(face, "scale(1)")], opacity: [1, 0] };
  launch(root, piece, keyframes, { duration: SHOCK_MS, delay: LAST_SPOON_MS * 0.75 });
}

const pieceOf = (className: string): HTMLElement =>
  Object.assign(document.createElement("span"), { className });

function launch(
  root: HTMLElement,
  piece: HTMLElement,
  keyframes: PropertyIndexedKeyframes,
  timing: KeyframeAnimationOptions,
): void {
  root.querySelector(".flights")?.appendChild(piece);
  const flight = piece.animate(keyframes, { easing: "ease-out", fill: "forwards", ...timing });
  flight.onfinish = () => piece.remove();
}
