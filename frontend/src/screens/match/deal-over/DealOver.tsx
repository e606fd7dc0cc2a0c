import type { JSX } from "preact";
import { factWords, lossWords } from "../../../coach/words";
import { Ending } from "../../../generated/spoons/game/v1/table_pb";
import { format } from "../../../language";
import { t } from "../../../language/screens";
import type { TableState } from "../../../match/table-state";
import { useArmed } from "../../../platform/hooks";
import { lastOf } from "../../../platform/lists";
import { coach } from "../../../platform/settings";
import { useKeys } from "../../../table/input";
import { seatName } from "../../../table/positions";
import { Showdown } from "../../../table/Showdown";
import { wordsOf } from "../../../table/speech";
import { Timer } from "../../../table/Timer";
import { LastSpoon } from "./LastSpoon";
import { outcomeOf } from "./outcome";
import { Token } from "./Tokens";
import "./deal-over.css";

interface Props {
  state: TableState;
  /** What the deal added to the score service's total, once that is known. */
  earned?: number;
  /** Among friends, nobody can cut the break short. */
  onNext?(): void;
}

/** What happened to the viewer, then the last spoon, and then everyone's hand. */
export function DealOver({ state, earned, onNext }: Props): JSX.Element | null {
  const armed = useArmed();
  useKeys({ enter: () => armed && onNext?.() });
  const { table } = state;
  const result = lastOf(table.results);
  if (!result) return null;
  const { loser, grabs } = result;
  const outcome = outcomeOf(table, result);
  const [words, hasLost] = [wordsOf(table), loser === table.viewer];

  const penalty = table.ending === Ending.BELL ? t.deal : words;
  const loss = (table.seats[loser]?.lives ? penalty.lost : t.deal.isOut)(seatName(table, loser));
  const taker = lastOf(grabs)?.seat ?? 0;
  const last = taker === table.viewer ? words.youWereLast : words.wasLast(seatName(table, taker));
  const headline = { ...t.deal.outcomes, lost: penalty.youLost, watched: loss }[outcome];

  const isCoached = coach.value === "on" && outcome !== "watched";
  const fact = lastOf(table.reviews)?.facts[0];
  const reason = fact ? factWords(fact, table.game) : hasLost && lossWords(state);
  return (
    <section class="panel stack deal-over" data-outcome={outcome} data-hands={grabs.length + 1}>
      <div class="verdict" role="status">
        {outcome !== "watched" && <Token {...{ state, outcome }} />}
        <h2>{headline}</h2>
        {!hasLost && outcome !== "watched" && (
          <p class="earned">{earned ? t.deal.earned(format.number(earned)) : ""}</p>
        )}
        {isCoached && <p id="coach">{reason}</p>}
      </div>
      <LastSpoon {...{ table, result }} />
      <p class="story" role="status">
        {hasLost || outcome === "watched" ? last : `${last} ${loss}.`}
      </p>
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
