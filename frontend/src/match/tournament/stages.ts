/** What a view of a tournament says about how far it has got, and who leads. */

import { type Entrant, Stage, type Tournament } from "../../generated/spoons/game/v1/tournament_pb";
import figures from "../../language/figures.json";
import { lastOf } from "../../platform/lists";

const NAMES = {
  [Stage.UNSPECIFIED]: "closed",
  [Stage.LOBBY]: "lobby",
  [Stage.ROUND]: "round",
  [Stage.STANDINGS]: "standings",
  [Stage.FINAL]: "final",
  [Stage.PODIUM]: "podium",
  [Stage.CLOSED]: "closed",
} as const;

export type StageName = (typeof NAMES)[Stage];

export const stageOf = (tournament?: Tournament): StageName =>
  NAMES[tournament?.stage ?? Stage.CLOSED];

export const isOn = (tournament?: Tournament): boolean =>
  !["podium", "closed"].includes(stageOf(tournament));

export const isFinalNext = ({ round, settings }: Tournament): boolean =>
  round >= (settings?.rounds ?? 0);

/** Whether it is an earlier moment of the same tournament. Within a round, stages are in order. */
export function isBehind(one?: Tournament, other?: Tournament): boolean {
  if (!one || one.id !== other?.id) return false;
  return (one.round - other.round || one.stage - other.stage) < 0;
}

/** Those who may be shown to the whole room: the upper half, and never whoever is last. */
export function leadersOf({ entrants, entrantCount }: Tournament): Entrant[] {
  const placed = entrants.filter((one) => one.rank);
  // A phone is sent only the first few.
  const field = placed.length === entrants.length ? entrantCount : placed.length;
  const lastRank = field > placed.length ? field : lastOf(placed)?.rank;
  return placed
    .slice(0, Math.max(figures.tournament.finalists, Math.ceil(field / 2)))
    .filter((one) => (one.points || one.finalist) && (one.rank === 1 || one.rank !== lastRank));
}
