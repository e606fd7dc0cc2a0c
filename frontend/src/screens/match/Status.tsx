import type { JSX } from "preact";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import { newCard, ownSeat, shownPhase, type TableState } from "../../match/table-state";
import { useTimeLeft } from "../../platform/hooks";
import { hasKeyboard } from "../../table/input";
import { Timer } from "../../table/Timer";

interface Props {
  state: TableState;
  roundTripMs: number;
  /** Whether a pause has been asked for, and has not come yet. */
  pausing: boolean;
  onBack(): void;
}

/** The line above the hand. It never tells of a spoon going, which is for the player to notice. */
export function Status({ state, roundTripMs, pausing, onBack }: Props): JSX.Element | null {
  const barred = useTimeLeft(state.barredUntil) > 0;
  const countdown = Math.ceil(useTimeLeft(state.countdownUntil) / 1000);
  const { table } = state;
  const phase = shownPhase(state);
  if (phase === "dealing") {
    const opening = `${t.table.deal(table.deal)} · ${t.table.getReady}`;
    return (
      <p class="callout">
        {table.resuming ? `${t.table.getReady} ${Math.max(1, countdown)}` : opening}
        <Timer until={state.countdownUntil} />
      </p>
    );
  }
  if (phase !== "passing" && phase !== "scramble") return null;
  const seat = ownSeat(table);
  if (!seat?.handSize)
    return <p id="watching">{seat ? t.party.outAndWatching : t.party.watching}</p>;
  if (seat.standIn) {
    return (
      <button type="button" class="callout warning" data-action="take-back" onClick={onBack}>
        {t.party.botPlaysForYou}
      </button>
    );
  }
  if (pausing && phase === "scramble") {
    return (
      <p class={seat.hasSpoon ? "callout good" : "callout"} role="status">
        {t.table.pauseFollows}
      </p>
    );
  }
  if (seat.hasSpoon) return <p class="callout good">{t.table.safe}</p>;
  if (barred) {
    return (
      <p class="callout warning">
        {t.table.tooEarly}
        <Timer until={state.barredUntil} />
      </p>
    );
  }
  if (roundTripMs > figures.fairRoundTripMs)
    return <p>{table.tableCode ? t.party.slowLink : t.table.slowLink}</p>;
  if (!newCard(state) && table.pickup === 0) return <p>{t.table.waiting}</p>;
  // Only in the first deal, and steadily: text that kept changing would draw the eye.
  if (table.deal > 1) return null;
  return <p>{hasKeyboard.value ? t.table.keysToPass : t.table.tapToPass}</p>;
}
