import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Card } from "../art/Card";
import { t } from "../language/screens";
import { newCard, shownPhase, type TableState } from "../match/table-state";
import { onPress } from "./input";
import { spokenCard } from "./speech";
import "./hand.css";

/** The next card lands in the same slot, where the second half of a double tap would pass it. */
const DOUBLE_TAP_MS = 280;

interface Props {
  state: TableState;
  covered: boolean;
  onPass(slot: number): void;
}

export function Hand({ state, covered, onPass }: Props): JSX.Element {
  const lastTap = useRef({ slot: -1, at: 0 });
  const tap = (slot: number, at: number): void => {
    if (slot === lastTap.current.slot && at - lastTap.current.at < DOUBLE_TAP_MS) return;
    lastTap.current = { slot, at };
    onPass(slot);
  };
  const fresh = newCard(state);
  const faceDown = covered || shownPhase(state) === "paused";
  return (
    <section id="hand" aria-label={t.table.hand}>
      {state.slots.map((held, slot) => {
        const card = held === state.passing ? undefined : held;
        return (
          <button
            key={slot}
            type="button"
            data-anchor={`slot-${slot}`}
            data-card={card}
            data-new={card && card === fresh ? "" : undefined}
            aria-label={card && !faceDown ? t.table.pass(spokenCard(card)) : t.table.emptySlot}
            aria-keyshortcuts={`${slot + 1}`}
            {...onPress((event) => tap(slot, event.timeStamp))}
          >
            <span class="slot" translate={false} data-label={t.table.isNew}>
              {card && (faceDown ? <span class="card-back" /> : <Card key={card} card={card} />)}
            </span>
          </button>
        );
      })}
    </section>
  );
}
