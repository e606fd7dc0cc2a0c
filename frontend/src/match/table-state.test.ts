import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { EventSchema, Phase, SnapshotSchema } from "../generated/spoons/game/v1/table_pb";
import { afterEvent, canMove, fromSnapshot, newCard, type TableState } from "./table-state";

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
