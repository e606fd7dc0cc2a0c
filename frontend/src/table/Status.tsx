import type { JSX } from "preact";
import { t } from "../language";
import figures from "../language/figures.json";
import { newCard, shownPhase, type TableState, viewerOf } from "../match/table-state";
import { useTimeLeft } from "../platform/hooks";
import { Timer } from "./Timer";

const hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)");

/** The line above the hand. It never tells of a spoon going, which is for the player to notice. */
export function Status({
  state,
  roundTripMs,
}: {
  state: TableState;
  roundTripMs: number;
}): JSX.Element | null {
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
  if (table.seats[viewerOf(table)]?.hasSpoon) return <p class="callout good">{t.table.safe}</p>;
  if (barred) {
    return (
      <p class="callout warning">
        {t.table.tooEarly}
        <Timer until={state.barredUntil} />
      </p>
    );
  }
  if (roundTripMs > figures.fairRoundTripMs) return <p>{t.table.slowLink}</p>;
  if (!newCard(state) && table.pickup === 0) return <p>{t.table.waiting}</p>;
  // Only in the first deal, and steadily: text that kept changing would draw the eye.
  if (table.deal > 1) return null;
  return <p>{hasKeyboard.matches ? t.table.keysToPass : t.table.tapToPass}</p>;
}
