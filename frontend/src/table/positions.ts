import type { Position } from "../art/Face";
import type { Snapshot } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language";
import { viewerOf } from "../match/table-state";

const POSITIONS: Position[] = ["south", "west", "north", "east"];

/** The viewer always sits at South. */
export function positionOf(table: Snapshot, seat: number): Position {
  return POSITIONS[(seat - viewerOf(table) + table.seats.length) % table.seats.length] ?? "north";
}

export function seatName(table: Snapshot, seat: number): string {
  return t.seats[positionOf(table, seat)];
}
