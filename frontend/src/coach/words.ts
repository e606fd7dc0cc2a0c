/** Puts the coach's facts into words. A kind that a later server adds gets none. */

import { Advice, type Fact, FactKind } from "../generated/spoons/game/v1/coach_pb";
import { Game } from "../generated/spoons/game/v1/table_pb";
import { format, inLanguage } from "../language";
import type { CoachTexts } from "../language/coach/en";
import type { TableState } from "../match/table-state";
import { spokenRank } from "../table/speech";

const texts = inLanguage(
  import.meta.glob<CoachTexts>("../language/coach/*.ts", { import: "default", eager: true }),
);

export function coachTexts(game?: Game): Omit<CoachTexts, "inPig"> {
  const { facts, moments, tips, inDeal, deals, wayUp, drill, inPig } = texts;
  const own = game === Game.PIG ? inPig : undefined;
  return {
    facts: { ...facts, ...own?.facts },
    moments: { ...moments, ...own?.moments },
    tips: { ...tips, ...own?.tips },
    ...{ inDeal, deals, wayUp, drill },
  };
}

export function factWords(
  { kind, ms, reactionMs, count, rank }: Fact,
  game: Game,
): string | undefined {
  const { facts } = coachTexts(game);
  // A miss by less than this would read as a miss by nothing.
  const [time, reaction] = [format.seconds(Math.max(ms, 10)), format.seconds(reactionMs)];
  const words: Partial<Record<FactKind, string>> = {
    [FactKind.BEATEN_TO_FOUR]: facts.beaten(count),
    [FactKind.BARRED]: facts.barred,
    [FactKind.LATE]: facts.late(time, reaction),
    [FactKind.NEVER_REACHED]: facts.neverReached,
    [FactKind.NO_SPOON]: facts.noSpoon,
    [FactKind.FIRST_SPOON]: facts.firstSpoon(count),
    [FactKind.REACTED]: facts.reacted(reaction),
    [FactKind.DRAWN]: facts.drawn,
    [FactKind.GOT_SPOON]: facts.gotSpoon,
    [FactKind.STOOD_IN]: facts.stoodIn,
    [FactKind.HELD_FOUR]: facts.heldFour(time),
    [FactKind.BROKE_SET]: facts.brokeSet(count, spokenRank(rank)),
    [FactKind.REACHED_EARLY]: facts.reachedEarly(count),
    [FactKind.SLOW_PASSING]: facts.slowPassing(time, count),
  };
  return words[kind];
}

/** The coach says nothing of a lost deal while a reach may yet come, so the page says what it saw. */
export function lossWords({ attempt, table }: TableState): string {
  const { facts } = coachTexts(table.game);
  return attempt ? { barred: facts.barred, reached: facts.noSpoon }[attempt] : facts.neverReached;
}

/** Only what there is something to learn from is a moment. */
export function momentWords({ kind, ms, count, rank }: Fact, game: Game): string | undefined {
  const [{ moments }, time] = [coachTexts(game), format.seconds(Math.max(ms, 10))];
  const words: Partial<Record<FactKind, string>> = {
    [FactKind.BARRED]: moments.barred,
    [FactKind.LATE]: moments.late(time),
    [FactKind.NEVER_REACHED]: moments.neverReached,
    [FactKind.HELD_FOUR]: moments.heldFour(time),
    [FactKind.BROKE_SET]: moments.brokeSet(count, spokenRank(rank)),
    [FactKind.REACHED_EARLY]: moments.reachedEarly,
    [FactKind.SLOW_PASSING]: moments.slowPassing(time),
    [FactKind.STOOD_IN]: moments.stoodIn,
  };
  return words[kind];
}

export const TIPS: Partial<Record<Advice, keyof CoachTexts["tips"]>> = {
  [Advice.WATCH_THE_SPOONS]: "watch",
  [Advice.WAIT_FOR_A_SPOON]: "wait",
  [Advice.GRAB_WITH_FOUR]: "grab",
  [Advice.KEEP_YOUR_SET]: "keep",
  [Advice.PASS_FASTER]: "faster",
  [Advice.CLOSE_CALL]: "close",
  [Advice.WELL_PLAYED]: "well",
};
