/** Tables for unit tests, and the events that change them. */

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import fc from "fast-check";
import { EventSchema, Game, Phase, SnapshotSchema } from "../generated/spoons/game/v1/table_pb";
import { afterEvent, fromSnapshot, type TableState } from "../match/table-state";

export type Kind = MessageInitShape<typeof EventSchema>["kind"];
export type Changes = Omit<MessageInitShape<typeof SnapshotSchema>, "$typeName">;

/** The standard table in its first deal, seen by South. */
export function dealt(hand = "7H 2C 7S 9D KC", changes: Changes = {}): TableState {
  const seats = [5, 4, 4, 4].map((handSize) => ({ handSize, lives: 3 }));
  const table = { deal: 1, viewer: 0, phase: Phase.PASSING, spoonsLeft: 3, seats };
  return fromSnapshot(create(SnapshotSchema, { ...table, hand: hand.split(" "), ...changes }), 0);
}

export const after = (state: TableState, ...kinds: Kind[]): TableState =>
  kinds.reduce((so, kind) => afterEvent(so, create(EventSchema, { kind }), 0), state);

export const grabBy = (seat: number): Kind => ({ case: "spoonTaken", value: { seat } });

const DECK = [..."789TJ"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));

/** From few ranks, so that sets are common. */
export const anyHand = fc.shuffledSubarray(DECK, { minLength: 4, maxLength: 5 });

const anySeat = fc.record({
  bot: fc.boolean(),
  lives: fc.integer({ min: 1, max: 6 }),
  handSize: fc.integer({ min: 3, max: 5 }),
  pileSize: fc.nat(9),
  standIn: fc.boolean(),
});

/** Either game in passing, at any size, and other seats that go on to take all but the last spoon. */
export const anyScramble = fc.array(anySeat, { minLength: 3, maxLength: 13 }).chain((seats) =>
  fc
    .record({
      viewer: fc.option(fc.nat(seats.length - 1), { nil: undefined }),
      game: fc.constantFrom(Game.SPOONS, Game.PIG),
      noStock: fc.boolean(),
      hand: anyHand,
      order: fc.shuffledSubarray([...seats.keys()], { minLength: seats.length }),
    })
    .map(({ order, hand, ...table }) => ({
      state: dealt(hand.join(" "), { ...table, seats, spoonsLeft: seats.length - 1 }),
      takers: order.filter((seat) => seat !== table.viewer).slice(0, seats.length - 2),
    })),
);
