import type { JSX } from "preact";
import { Face } from "../../../art/Face";
import { type DealResult, Game, type Snapshot } from "../../../generated/spoons/game/v1/table_pb";
import { format } from "../../../language";
import { t } from "../../../language/screens";
import { lastOf } from "../../../platform/lists";
import { lookOf } from "../../../table/positions";
import { moodAfterDeal } from "../../../table/seat/mood";
import { wordsOf } from "../../../table/speech";
import { gapOf } from "./outcome";
import { Penalty } from "./Tokens";

/** Whoever got the last spoon and whoever did not, face to face, with the time between. */
export function LastSpoon({ table, result }: { table: Snapshot; result: DealResult }): JSX.Element {
  const { seat = 0, drawn } = lastOf(result.grabs) ?? {};
  const { loser } = result;
  const [gap, isPig] = [gapOf(table, result), table.game === Game.PIG];
  return (
    <div class="last-spoon">
      <span class="taker">
        <Face
          {...lookOf(table, seat)}
          mood={moodAfterDeal(table, seat)}
          touchesNose={isPig}
          holdsSpoon={!isPig}
        />
      </span>
      <p>
        <small>{wordsOf(table).last}</small>
        {/* A gap of less than this would read as none. */}
        {gap && <b class="gap">{format.seconds(Math.max(gap.ms, 10))}</b>}
        {gap ? (
          <small>{t.deal.gaps[gap.from]}</small>
        ) : (
          <b>{drawn ? t.deal.drawn : t.deal.fourOfAKind}</b>
        )}
      </p>
      <span class="loser">
        <Face {...lookOf(table, loser)} mood={moodAfterDeal(table, loser)} />
        <Penalty table={table} seat={loser} />
        {!table.seats[loser]?.lives && (
          <span class="knockout" aria-hidden="true">
            {t.table.out}
          </span>
        )}
      </span>
    </div>
  );
}
