/** What the rooms and their clients say to each other. Numeric types are Colyseus's shortest. */

import { type SchemaType, schema, t } from "@colyseus/schema";
import type { Phase } from "./game";

export const [PASS, GRAB, TABLE, PASSED, SPOON_TAKEN] = [0, 1, 2, 3, 4];

export interface TableMessage {
  phase: Phase;
  lives: number[];
  dealer: number;
  hand: string[];
}

/** The seat, the sizes of its hand and of the next one's, and the person's hand if it changed. */
export type PassedMessage = [number, number, number, string[]?];

export const SeatState = schema(
  {
    lives: t.uint8(),
    handSize: t.uint8(),
    pileSize: t.uint8(),
    hasSpoon: t.boolean(),
    /** Passes and grabs, from which a page would know to animate one. */
    moves: t.uint16(),
  },
  "SeatState",
);
export type SeatState = SchemaType<typeof SeatState>;

/** Only the person's hand is in it. With one client, that is cheaper than a StateView. */
export const TableState = schema(
  {
    phase: t.string(),
    dealer: t.uint8(),
    stockSize: t.uint8(),
    discardSize: t.uint8(),
    hand: t.array("string"),
    seats: t.array(SeatState),
  },
  "TableState",
);
export type TableState = SchemaType<typeof TableState>;
