/** What is happening in a tournament, and for how long, in words. */

import { Phase } from "../../generated/spoons/game/v1/table_pb";
import type { Tournament, TournamentTable } from "../../generated/spoons/game/v1/tournament_pb";
import { nicknameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { words } from "../../language/tournament";
import type { Seen } from "../../match/tournament/feed";
import { isFinalNext, stageOf } from "../../match/tournament/stages";

export const calledBy = ({ playerId, name }: { playerId: string; name: string }): string =>
  nicknameOf({ player_id: playerId, name });

/** A bot has no id, and nor has someone who was removed, whose seat a bot plays. */
export function seatName({ seats }: TournamentTable, at: number): string {
  const seat = seats[at];
  if (seat?.playerId) return calledBy(seat);
  return t.party.bot(seats.slice(0, at + 1).filter((one) => !one.playerId).length);
}

export function titleOf(tournament?: Tournament): string {
  if (!tournament) return words.none;
  const { round, settings } = tournament;
  const rounds = settings?.rounds ?? round;
  return {
    lobby: words.title,
    round: words.roundOf(round, rounds),
    standings: words.after(round, rounds),
    final: words.final,
    podium: words.over,
    closed: words.closed,
  }[stageOf(tournament)];
}

export interface Wait {
  label: string;
  /** A moment on `performance.now()`, if the wait has a known end. */
  until?: number;
}

export function waitIn({ tournament, opensAt, endsAt }: Seen, now: number): Wait | undefined {
  if (!tournament) return undefined;
  const { organiserAway, held, pointsPending, round } = tournament;
  const stage = stageOf(tournament);
  if (stage === "lobby") return { label: organiserAway ? words.now.hostAway : words.now.waiting };
  if (stage === "standings") {
    if (held) return { label: organiserAway ? words.now.heldAndAway : words.now.held };
    if (endsAt <= now) return { label: pointsPending ? words.now.counting : words.now.soon };
    const label = isFinalNext(tournament) ? words.now.finalIn : words.now.roundIn(round + 1);
    return { label, until: endsAt };
  }
  if (stage !== "round" && stage !== "final") return undefined;
  if (opensAt > now) return { label: words.now.startsIn, until: opensAt };
  if (stage === "final") return { label: pointsPending ? words.now.counting : words.now.oneLife };
  return endsAt > now ? { label: words.now.timeLeft, until: endsAt } : { label: words.now.bell };
}

export function commentaryOn(final: TournamentTable): string {
  const nameOf = (at: number): string => seatName(final, at);
  const stillIn = final.seats.flatMap((seat, at) => (seat.out ? [] : [nameOf(at)]));
  const loser = final.seats.findIndex((seat) => seat.lost);
  const first = final.seats.findIndex((seat) => seat.grab?.fourOfAKind);
  if (final.phase === Phase.OVER && stillIn.length === 1) return t.party.wins(`${stillIn[0]}`);
  if (loser >= 0) return t.deal.isOut(nameOf(loser));
  return first >= 0 ? words.hasFour(nameOf(first)) : words.lastIn;
}
