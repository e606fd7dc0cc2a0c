/** Who would be in a table's next match, and whether its game can seat them. */

import type { FriendsTable } from "../../generated/spoons/game/v1/friends_pb";
import figures from "../../language/figures.json";
import { type GameName, gameNameOf } from "../games";

export const gameAt = (table: FriendsTable): GameName => gameNameOf(table.settings?.game);

/** Those who watch take no seat. Those who are away keep theirs. */
export const peopleSeated = ({ people }: FriendsTable): number =>
  people.filter((one) => !one.sittingOut).length;

const peopleDealtIn = ({ people }: FriendsTable): number =>
  people.filter((one) => !one.sittingOut && !one.away).length;

const seatsDealtIn = (table: FriendsTable): number =>
  peopleDealtIn(table) + (table.settings?.bots ?? 0);

function fits(game: GameName, seats: number): boolean {
  return seats >= figures.seats[game].least && seats <= figures.seats[game].most;
}

export function canStart(table: FriendsTable): boolean {
  return !table.inPlay && peopleDealtIn(table) > 0 && fits(gameAt(table), seatsDealtIn(table));
}

export interface Misfit {
  seats: number;
  /** The game that would seat them. */
  other: GameName;
}

export function misfitOf(table: FriendsTable): Misfit | undefined {
  const [game, seats] = [gameAt(table), seatsDealtIn(table)];
  const other = game === "pig" ? "spoons" : "pig";
  return !fits(game, seats) && fits(other, seats) ? { seats, other } : undefined;
}
