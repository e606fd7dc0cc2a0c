/** What the page knows of a match, and how each event changes it. It decides no outcome. */

import {
  type DealResult,
  Ending,
  type Event,
  Mode,
  Phase,
  type Seat,
  type Snapshot,
} from "../generated/spoons/game/v1/table_pb";
import { lastOf, times } from "../platform/lists";

export interface TableState {
  table: Snapshot;
  /** The hand in key order. A card keeps its slot, and the new one takes the empty slot. */
  slots: (string | undefined)[];
  /** A card shown as gone before the server has said so. */
  passing?: string;
  /** Which places in the middle still have a spoon. Pig draws none. */
  spoons: boolean[];
  /** The place that the player is reaching for, before the server has answered. */
  reachingFor?: number;
  /** What has come of the viewer's reaching in this deal's scramble, short of a spoon. */
  attempt?: "reached" | "barred";
  /** These three are moments on `performance.now()`. */
  barredUntil: number;
  countdownUntil: number;
  breakUntil: number;
}

export type ShownPhase = "dealing" | "passing" | "scramble" | "deal-over" | "paused" | "over";

export function shownPhase({ table }: TableState): ShownPhase {
  if (table.phase === Phase.OVER) return "over";
  if (table.pause) return "paused";
  if (table.phase === Phase.DEAL_OVER) return "deal-over";
  if (table.countdownMs) return "dealing";
  return table.phase === Phase.SCRAMBLE ? "scramble" : "passing";
}

/** An onlooker's is a number that no seat has. */
export function viewerOf(table: Snapshot): number {
  return table.viewer ?? -1;
}

/** Such a match never pauses, and its seats have names. */
export const isShared = (mode: Mode): boolean => mode === Mode.FRIENDS || mode === Mode.TOURNAMENT;

/** A tournament's final earns no points. */
export const isFinal = ({ mode, ending }: Pick<Snapshot, "mode" | "ending">): boolean =>
  mode === Mode.TOURNAMENT && ending !== Ending.BELL;

export function ownSeat(table: Snapshot): Seat | undefined {
  return table.seats[viewerOf(table)];
}

/** Whether the viewer has a spoon, and so has nothing left to notice. */
export const isSafe = (table: Snapshot): boolean => ownSeat(table)?.hasSpoon ?? false;

/** The result of the deal that is on the table, once it has one. */
export function justEnded({ phase, results, deal }: Snapshot): DealResult | undefined {
  return phase === Phase.DEAL_OVER || phase === Phase.OVER ? results[deal - 1] : undefined;
}

export function canMove(state: TableState): boolean {
  const phase = shownPhase(state);
  const { handSize = 0, hasSpoon = false } = ownSeat(state.table) ?? {};
  return (phase === "passing" || phase === "scramble") && handSize > 0 && !hasSpoon;
}

export function dealerOf(deal: Pick<Snapshot, "dealer" | "noStock">): number | undefined {
  return deal.noStock ? undefined : deal.dealer;
}

export const fullHandOf = (table: Snapshot): number => (table.noStock ? 4 : 5);

export function hasFullHand({ table, passing }: TableState): boolean {
  return !passing && table.hand.length === fullHandOf(table);
}

/** With no stock, the first pass is of the cards as they were dealt. */
export function newCard(state: TableState): string | undefined {
  const { hand, noStock, pickup } = state.table;
  return hasFullHand(state) && (pickup || !noStock) ? lastOf(hand) : undefined;
}

export function fromSnapshot(table: Snapshot, now: number, before?: TableState): TableState {
  const sameDeal = before?.table.deal === table.deal ? before : undefined;
  const places = table.spoonsLeft + table.seats.filter((seat) => seat.hasSpoon).length;
  const spoons = sameDeal?.spoons ?? Array<boolean>(places).fill(true);
  return {
    table,
    slots: placed(table, sameDeal?.slots),
    spoons: leaving(table.spoonsLeft, spoons),
    attempt: sameDeal?.attempt,
    barredUntil: table.barredMs && now + table.barredMs,
    countdownUntil: now + table.countdownMs,
    breakUntil: now + table.countdownMs + table.breakMs,
  };
}

export function afterEvent(state: TableState, { kind }: Event, now: number): TableState {
  const { table } = state;
  const viewer = viewerOf(table);
  switch (kind.case) {
    case "snapshot":
      return fromSnapshot(kind.value, now, state);
    case "cardPassed": {
      const { seat, to, card } = kind.value;
      let next = withSeat(table, seat, (one) => ({ handSize: one.handSize - 1 }));
      next =
        to === undefined
          ? { ...next, discardSize: next.discardSize + 1 }
          : withSeat(next, to, (one) => ({ pileSize: one.pileSize + 1 }));
      if (seat !== viewer) return { ...state, table: next };
      const hand = table.hand.filter((held) => held !== card);
      return withHand({ ...state, table: next, passing: undefined }, hand);
    }
    case "cardPickedUp": {
      const { seat, card, pickup } = kind.value;
      let next = withSeat(table, seat, (one) => ({ handSize: one.handSize + 1 }));
      next =
        seat === dealerOf(table)
          ? { ...next, stockSize: next.stockSize - 1 }
          : withSeat(next, seat, (one) => ({ pileSize: one.pileSize - 1 }));
      if (seat !== viewer) return { ...state, table: next };
      return withHand({ ...state, table: { ...next, pickup } }, [...table.hand, card]);
    }
    case "stockReshuffled":
      return { ...state, table: { ...table, stockSize: kind.value.stockSize, discardSize: 0 } };
    case "spoonTaken": {
      const mine = kind.value.seat === viewer;
      const spoonsLeft = table.spoonsLeft - 1;
      const next = withSeat(table, kind.value.seat, () => ({ hasSpoon: true }));
      const spoons = state.spoons.map((there, at) => there && !(mine && at === state.reachingFor));
      return {
        ...state,
        table: { ...next, spoonsLeft, phase: Phase.SCRAMBLE },
        spoons: leaving(spoonsLeft, spoons, kind.value.seat),
        reachingFor: mine ? undefined : state.reachingFor,
      };
    }
    case "grabBarred":
      return {
        ...state,
        barredUntil: now + kind.value.barredMs,
        reachingFor: undefined,
        attempt: table.phase === Phase.SCRAMBLE ? "barred" : undefined,
      };
    case "standIn": {
      const { seat, playing } = kind.value;
      const next = { ...state, table: withSeat(table, seat, () => ({ standIn: playing })) };
      return seat === viewer && playing
        ? { ...next, passing: undefined, reachingFor: undefined }
        : next;
    }
    case "score":
      return { ...state, table: { ...table, score: kind.value } };
    default:
      return state;
  }
}

function withSeat(table: Snapshot, seat: number, change: (one: Seat) => Partial<Seat>): Snapshot {
  const seats = table.seats.map((one, at) => (at === seat ? { ...one, ...change(one) } : one));
  return { ...table, seats };
}

/** Puts the cards that are still held back in those slots. */
export function inSlots(state: TableState, slots: TableState["slots"]): TableState {
  return withHand({ ...state, slots }, state.table.hand);
}

function withHand(state: TableState, hand: string[]): TableState {
  const table = { ...state.table, hand };
  return { ...state, table, slots: placed(table, state.slots) };
}

function placed(table: Snapshot, before: TableState["slots"] = []): TableState["slots"] {
  const { hand } = table;
  const arrivals = hand.filter((card) => !before.includes(card));
  return times(fullHandOf(table), (slot) => {
    const kept = before[slot];
    return kept && hand.includes(kept) ? kept : arrivals.shift();
  });
}

/** Takes spoons away until `count` are left, starting with the one on the taker's side. */
function leaving(count: number, spoons: boolean[], taker = 0): boolean[] {
  const left = [...spoons];
  for (let step = 0; left.filter(Boolean).length > count; step++) {
    left[(Math.max(0, taker - 1) + step) % left.length] = false;
  }
  return left;
}

/** Whether a larger table has come down to its last two seats. */
export const isDuel = ({ seats }: Snapshot): boolean =>
  seats.length > 2 && seats.filter(({ handSize }) => handSize).length === 2;
