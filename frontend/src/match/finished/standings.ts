/** The order in which a finished match's seats are listed. Only the server says who won. */

import { type DealResult, Ending } from "../../generated/spoons/game/v1/table_pb";
import figures from "../../language/figures.json";

export interface Finish {
  ending: Ending;
  winner?: number;
  /** What each seat has left. */
  lives: number[];
  deals: DealResult[];
}

export interface Placing {
  seat: number;
  /** None for a seat that was still in a match that nobody won. */
  place?: number;
  survived: number;
  fours: number;
  /** What the ending goes by: more is better. */
  merit: number;
}

export const goesByPoints = (ending: Ending): boolean =>
  ending === Ending.FIRST_OUT || ending === Ending.BELL;

export function placingsOf({ ending, winner, lives, deals }: Finish): Placing[] {
  const grabs = deals.flatMap((deal) => deal.grabs);
  const losers = deals.map((deal) => deal.loser);
  const placings = lives.map((left, seat) => {
    const own = grabs.filter((grab) => grab.seat === seat);
    const [survived, fours] = [own.length, own.filter((grab) => grab.fourOfAKind).length];
    // The score service has no points for a bot, which must be put in its place all the same.
    const worth =
      survived * figures.points.deal_survived + fours * figures.points.four_of_a_kind_grab;
    const lasted = left ? losers.length : losers.lastIndexOf(seat);
    return { seat, survived, fours, merit: goesByPoints(ending) ? worth : lasted };
  });
  const isDecided = winner !== undefined || ending === Ending.BELL;
  return placings
    .sort((a, b) => Number(b.seat === winner) - Number(a.seat === winner) || b.merit - a.merit)
    .map((one, _, all) => {
      if (!isDecided && lives[one.seat]) return one;
      const ahead = all.filter(({ seat, merit }) => seat === winner || merit > one.merit);
      return { ...one, place: one.seat === winner ? 1 : ahead.length + 1 };
    });
}
