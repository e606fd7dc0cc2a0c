/** What is shared of a result. It names no card, so it spoils nothing for someone yet to play. */

import type { Result } from "../../../api/shapes";
import { type DealReview, FactKind } from "../../../generated/spoons/game/v1/coach_pb";
import { format } from "../../../language";
import { t } from "../../../language/screens";
import { dailyNumber } from "../../../match/today";
import { marksAsText } from "../../../widgets/figures/Marks";

export interface Summary {
  result: Result;
  playerId: string;
  streak: number;
  par?: number;
  reviews: DealReview[];
}

/** The quickest reaction to someone else's spoon. Taking the first is no reaction. */
export function bestGrab({ reviews }: Summary): string | undefined {
  const reactions = reviews.flatMap(({ facts }) =>
    facts.flatMap(({ kind, reactionMs }) => (kind === FactKind.REACTED ? reactionMs : [])),
  );
  return reactions.length ? format.seconds(Math.min(...reactions)) : undefined;
}

/** A friend can be dealt a practice match's own cards. Anything else leads to today's Daily. */
export function pathOf({ result, playerId }: Summary): string {
  return result.mode === "practice" ? `challenge/${result.match_id}` : `daily/${playerId}`;
}

/** `date` is a Daily's day, as it is to be written. */
export function kindOf({ result: { mode, day, ranked, speed } }: Summary, date: string): string {
  if (mode === "friends") return t.party.withFriends;
  if (!day) return `${t.start.practice} (${t.speeds[speed]})`;
  const daily = `${t.rival.number(dailyNumber(day))} · ${date}`;
  return ranked ? daily : `${daily} (${t.start.unranked})`;
}

export function asText(summary: Summary, link: string): string {
  const { result, par, streak } = summary;
  const grab = bestGrab(summary);
  return [
    [t.games[result.game], kindOf(summary, result.day ?? "")],
    [marksAsText(result)],
    [
      t.result.summary(format.number(result.points), result.won),
      par !== undefined && t.par.labelled(format.number(par)),
    ],
    [streak > 0 && t.start.streak(streak), grab && `${t.sharing.bestGrab} ${grab}`],
    [link],
  ]
    .map((line) => line.filter(Boolean).join(" · "))
    .filter(Boolean)
    .join("\n");
}
