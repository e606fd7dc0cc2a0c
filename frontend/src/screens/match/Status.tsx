import type { JSX } from "preact";
import { Game, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import {
  isDuel,
  isFinal,
  isShared,
  ownSeat,
  shownPhase,
  type TableState,
} from "../../match/table-state";
import { useTimeLeft } from "../../platform/hooks";
import { hasFour } from "../../table/hand/set";
import { hasKeyboard } from "../../table/input";
import { wordsOf } from "../../table/speech";
import { Timer } from "../../table/Timer";
import { isFirstPig } from "./first-pig";

interface Props {
  state: TableState;
  roundTripMs: number;
  /** Whether a pause has been asked for, and has not come yet. */
  pausing: boolean;
  onBack(): void;
  onEnd?(): void;
}

/** The line above the hand. It never tells of a scramble, which is for the player to notice. */
export function Status({ state, roundTripMs, pausing, onBack, onEnd }: Props): JSX.Element | null {
  const barred = useTimeLeft(state.barredUntil) > 0;
  const countdown = Math.ceil(useTimeLeft(state.countdownUntil) / 1000);
  const { table } = state;
  const phase = shownPhase(state);
  const words = wordsOf(table);
  const news = pigNews(table);
  if (phase === "dealing") {
    const name = isDuel(table) ? t.table.duel : t.table.deal(table.deal);
    const opening = news ?? `${name} · ${t.table.getReady}`;
    return (
      <p class="callout">
        {table.resuming ? `${t.table.getReady} ${Math.max(1, countdown)}` : opening}
        <Timer until={state.countdownUntil} />
      </p>
    );
  }
  if (phase !== "passing" && phase !== "scramble") return null;
  const seat = ownSeat(table);
  if (!seat?.handSize) return <Watching table={table} onEnd={onEnd} />;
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
  if (seat.hasSpoon) return <p class="callout good">{words.safe}</p>;
  if (barred) {
    return (
      <p class="callout warning">
        {words.tooEarly}
        <Timer until={state.barredUntil} />
      </p>
    );
  }
  if (hasFour(state)) return <p class="callout four">{words.hasFour}</p>;
  if (roundTripMs > figures.fairRoundTripMs)
    return <p>{isShared(table.mode) ? t.party.slowLink : t.table.slowLink}</p>;
  if (news) return <p>{news}</p>;
  if (table.hand.length < state.slots.length && table.pickup === 0) return <p>{t.table.waiting}</p>;
  if (isDuel(table)) return <p class="duel">{t.table.duel}</p>;
  // Only in the first deal, and steadily: text that kept changing would draw the eye.
  if (table.deal > 1) return null;
  return <p>{hasKeyboard.value ? words.keys(state.slots.length) : t.table.tapToPass}</p>;
}

/** What a player of Pig may not know yet. It stays for the whole deal. */
function pigNews(table: Snapshot): string | undefined {
  if (table.game === Game.PIG && !table.noStock) return t.pig.lastTwo;
  return isFirstPig(table) ? t.pig.hint : undefined;
}

function Watching({ table, onEnd }: { table: Snapshot; onEnd?(): void }): JSX.Element {
  if (isFinal(table)) return <p id="watching">{t.result.lost}</p>;
  if (table.seats.some(({ lives, bot, standIn }) => lives && !bot && !standIn))
    return <p id="watching">{ownSeat(table) ? t.party.outAndWatching : t.party.watching}</p>;
  if (!onEnd) return <p id="watching">{t.party.onlyBots}</p>;
  return (
    <button type="button" id="watching" class="callout" data-action="offer-end" onClick={onEnd}>
      {t.party.onlyBots} <u>{t.party.end}</u>
    </button>
  );
}
