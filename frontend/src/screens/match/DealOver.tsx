import type { JSX } from "preact";
import { factWords } from "../../coach/words";
import { Ending } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import { t } from "../../language/screens";
import { type TableState, viewerOf } from "../../match/table-state";
import { useArmed } from "../../platform/hooks";
import { lastOf } from "../../platform/lists";
import { coach } from "../../platform/settings";
import { useKeys } from "../../table/input";
import { seatName } from "../../table/positions";
import { Showdown } from "../../table/Showdown";
import { wordsOf } from "../../table/speech";
import { Timer } from "../../table/Timer";

interface Props {
  state: TableState;
  /** What the deal added to the score service's total, once that is known. */
  earned?: number;
  /** Among friends, nobody can cut the break short. */
  onNext?(): void;
}

export function DealOver({ state, earned, onNext }: Props): JSX.Element | null {
  const armed = useArmed();
  useKeys({ enter: () => armed && onNext?.() });
  const { table } = state;
  const result = lastOf(table.results);
  if (!result) return null;
  const { loser } = result;
  const isCoached = coach.value === "on" && result.hands.some((hand) => hand.seat === table.viewer);
  const fact = lastOf(table.reviews)?.facts[0];
  const words = table.ending === Ending.BELL ? t.deal : wordsOf(table);
  const say = table.seats[loser]?.lives ? words.lost : t.deal.isOut;
  return (
    <section class="panel stack deal-over">
      <div role="status">
        <h2>{loser === viewerOf(table) ? words.youLost : say(seatName(table, loser))}</h2>
        <p class="earned">{earned === undefined ? "" : t.deal.earned(format.number(earned))}</p>
        {isCoached && <p id="coach">{fact && factWords(fact, table.game)}</p>}
      </div>
      <Showdown table={table} result={result} fits />
      {onNext ? (
        <button
          type="button"
          class="button primary"
          data-action="next-deal"
          disabled={!armed}
          onClick={onNext}
        >
          {t.deal.next}
          <Timer until={state.breakUntil} />
        </button>
      ) : (
        <p class="quiet next-deal">
          {t.deal.next}
          <Timer until={state.breakUntil} />
        </p>
      )}
    </section>
  );
}
