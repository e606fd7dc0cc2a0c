/** Where each seat is drawn, how it looks, and what it is called. */

import type { Look } from "../art/Face";
import type { Mode, Snapshot } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language";
import { nameOf } from "../language/player-names";
import { isShared } from "../match/table-state";
import { pickedFace } from "../platform/settings";
import { names } from "../players/names";

const COMPASS = ["south", "west", "north", "east"] as const;

/** By the number of seats, in the order that cards travel. */
const RINGS: Record<number, readonly string[]> = {
  2: ["south", "north"],
  3: ["south", "west", "east"],
  4: COMPASS,
  5: ["south", "west", "north-west", "north-east", "east"],
  6: ["south", "west", "north-west", "north", "north-east", "east"],
  7: ["south", "south-west", "west", "north-west", "north-east", "east", "south-east"],
  8: ["south", "south-west", "west", "north-west", "north", "north-east", "east", "south-east"],
};

/** For more seats than that, each takes the nearest of these. */
const POINTS = `south south-south-west south-west west-south-west west west-north-west north-west
  north-north-west north north-north-east north-east east-north-east east east-south-east south-east
  south-south-east`.split(/\s+/);

/** The viewer always sits at South. An onlooker stands behind the first seat. */
export function positionOf({ seats, viewer = 0 }: Snapshot, seat: number): string {
  const step = (seat - viewer + seats.length) % seats.length;
  const nearest = POINTS[Math.round((step * POINTS.length) / seats.length)];
  return RINGS[seats.length]?.[step] ?? nearest ?? "north";
}

/** Alone, a player has the face that they last picked among friends. */
export function lookOf(table: Snapshot, seat: number): Look {
  const { bot, face } = table.seats[seat] ?? {};
  return { seat, bot, face: isShared(table.mode) ? face : pickedFace.get() };
}

export function seatName(table: Snapshot, seat: number): string {
  if (seat === table.viewer) return t.seats.south;
  const named = names.value.get(table.seats[seat]?.playerId ?? "");
  const bots = table.seats.map((one) => one.bot);
  return named ? nameOf(named) : plainName(table.mode, bots, seat);
}

/** For a bot, or for a person whose name is not known. */
export function plainName(mode: Mode, bots: boolean[], seat: number): string {
  if (!bots[seat]) return t.party.player(seat + 1);
  if (!isShared(mode)) return t.seats[COMPASS[seat] ?? "north"];
  return t.party.bot(seat - bots.indexOf(true) + 1);
}
