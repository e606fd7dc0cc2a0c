import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { EventSchema, Phase, SnapshotSchema } from "../generated/spoons/game/v1/table_pb";
import {
  afterEvent,
  canMove,
  fromSnapshot,
  hasFullHand,
  newCard,
  type TableState,
} from "./table-state";

type Kind = MessageInitShape<typeof EventSchema>["kind"];

const table = create(SnapshotSchema, {
  deal: 1,
  viewer: 0,
  phase: Phase.PASSING,
  hand: ["7H", "2C", "7S", "7D", "KC"],
  stockSize: 35,
  spoonsLeft: 3,
  seats: [5, 4, 4, 4].map((handSize) => ({ handSize, lives: 3 })),
});
const dealt = fromSnapshot(table, 0);

function after(state: TableState, ...kinds: Kind[]): TableState {
  return kinds.reduce((so, kind) => afterEvent(so, create(EventSchema, { kind }), 0), state);
}

const swapped = after(
  dealt,
  { case: "cardPassed", value: { seat: 0, to: 1, card: "2C" } },
  { case: "cardPickedUp", value: { seat: 0, card: "4D", pickup: 2 } },
);

test("the new card takes the slot just emptied, and every count follows", () => {
  expect(swapped.slots).toEqual(["7H", "4D", "7S", "7D", "KC"]);
  expect(newCard(swapped)).toBe("4D");
  expect([swapped.table.stockSize, swapped.table.seats[1]?.pileSize]).toEqual([34, 1]);
});

test("a snapshot leaves the cards in their slots, unless it is of a new deal", () => {
  expect(after(swapped, { case: "snapshot", value: swapped.table }).slots).toEqual(swapped.slots);
  const next = after(swapped, { case: "snapshot", value: { ...swapped.table, deal: 2 } });
  expect(next.slots).toEqual(swapped.table.hand);
});

test("the spoon that goes is the one the player reached for, or another if that has gone", () => {
  const mine: Kind = { case: "spoonTaken", value: { seat: 0 } };
  const reaching = { ...dealt, reachingFor: 2 };
  expect(after(reaching, mine).spoons).toEqual([true, true, false]);
  const beaten = after(reaching, { case: "spoonTaken", value: { seat: 3 } }, mine);
  expect(beaten.spoons).toEqual([false, true, false]);
  expect(canMove(beaten)).toBe(false);
});

test("with no stock, four cards are a full hand, and seat 0 is no dealer", () => {
  const seats = table.seats.map((seat) => ({ ...seat, handSize: 4 }));
  const hand = ["7H", "2C", "7S", "7D"];
  const pig = fromSnapshot({ ...table, noStock: true, stockSize: 0, hand, seats }, 0);
  expect([pig.slots, hasFullHand(pig), newCard(pig)]).toEqual([hand, true, undefined]);
  const waiting = after(pig, { case: "cardPassed", value: { seat: 0, to: 1, card: "2C" } });
  expect(hasFullHand(waiting)).toBe(false);
  const next = after(
    waiting,
    { case: "cardPassed", value: { seat: 3, to: 0 } },
    { case: "cardPickedUp", value: { seat: 0, card: "4D", pickup: 1 } },
  );
  expect([next.slots, newCard(next)]).toEqual([["7H", "4D", "7S", "7D"], "4D"]);
  expect([next.table.stockSize, next.table.seats[0]?.pileSize]).toEqual([0, 0]);
});
