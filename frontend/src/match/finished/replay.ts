/** A replay at any moment of match time. */

import type { GetReplayResponse, ReplayedDeal } from "../../generated/spoons/game/v1/replay_pb";
import { type DealResult, Ending } from "../../generated/spoons/game/v1/table_pb";
import { lastOf } from "../../platform/lists";
import { dealerOf } from "../table-state";

export interface SeatFrame {
  lives: number;
  hand: string[];
  pile: number;
  hasSpoon: boolean;
  barred: boolean;
  /** Whether a bot made its last move for a person. */
  stoodIn: boolean;
}

export interface Frame {
  number: number;
  deal: ReplayedDeal;
  seats: SeatFrame[];
  spoonsLeft: number;
  /** Once the last spoon has gone. */
  result?: DealResult;
}

export function frameAt(replay: GetReplayResponse, ms: number): Frame | undefined {
  const begun = replay.deals.filter((deal) => deal.startMs <= ms);
  const deal = lastOf(begun);
  if (!deal) return undefined;
  const steps = deal.steps.filter((step) => step.atMs <= ms);
  const result = steps.length === deal.steps.length ? deal.result : undefined;
  const losers = [...begun.slice(0, -1).map((one) => one.result?.loser), result?.loser];
  const costsLives = replay.ending !== Ending.BELL;
  const seats = replay.bots.map((_, seat) => ({
    lives:
      replay.startingLives - (costsLives ? losers.filter((loser) => loser === seat).length : 0),
    hand: [...(deal.hands.find((hand) => hand.seat === seat)?.cards ?? [])],
    pile: 0,
    hasSpoon: false,
    barred: false,
    stoodIn: false,
  }));
  for (const { kind, byStandIn } of steps) {
    if (!kind.case || kind.case === "stockReshuffled") continue;
    const seat = seats[kind.value.seat];
    if (!seat) continue;
    if (kind.case === "cardPassed" || kind.case === "spoonTaken") seat.stoodIn = byStandIn;
    if (kind.case === "cardPassed") {
      seat.hand.splice(seat.hand.indexOf(kind.value.card), 1);
      const next = seats[kind.value.to ?? -1];
      if (next) next.pile++;
    } else if (kind.case === "cardPickedUp") {
      seat.hand.push(kind.value.card);
      if (kind.value.seat !== dealerOf(deal)) seat.pile--;
    } else if (kind.case === "spoonTaken") seat.hasSpoon = true;
    else seat.barred = ms < kind.value.untilMs;
  }
  const spoonsLeft = deal.hands.length - 1 - seats.filter((seat) => seat.hasSpoon).length;
  return { number: begun.length, deal, seats, spoonsLeft, result };
}

/** The times of the first and last move of each run that a bot made in a person's seat. */
export function standInSpans({ deals }: GetReplayResponse): [from: number, to: number][] {
  const spans: [number, number][] = [];
  for (const { steps } of deals) {
    const running = new Map<number, [number, number]>();
    for (const { kind, atMs, byStandIn } of steps) {
      if (kind.case !== "cardPassed" && kind.case !== "spoonTaken") continue;
      const span = running.get(kind.value.seat);
      if (!byStandIn) running.delete(kind.value.seat);
      else if (span) span[1] = atMs;
      else {
        const begun: [number, number] = [atMs, atMs];
        spans.push(begun);
        running.set(kind.value.seat, begun);
      }
    }
  }
  return spans;
}

/** When the first spoon went in each deal. A last deal that was cut short has no such moment. */
export function scramblesOf({ deals }: GetReplayResponse): number[] {
  return deals.flatMap((deal) => {
    const first = deal.steps.find((step) => step.kind.case === "spoonTaken");
    return first ? [first.atMs] : [];
  });
}
