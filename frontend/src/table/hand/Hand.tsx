import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Card } from "../../art/Card";
import { t } from "../../language/screens";
import type { Seating } from "../../match/seating";
import { newCard, shownPhase, type TableState } from "../../match/table-state";
import { onPress } from "../input";
import { memo } from "../memo";
import { spokenCard } from "../speech";
import { bestSet, leansOf } from "./set";
import "./hand.css";

/** The next card lands in the same slot, where the second half of a double tap would pass it. */
const DOUBLE_TAP_MS = 280;

interface Props {
  seating: Seating;
  state: TableState;
  covered: boolean;
}

export function Hand({ seating, state, covered }: Props): JSX.Element {
  const onTap = useMemo(() => {
    let last = { slot: -1, at: 0 };
    return (slot: number, at: number): void => {
      if (slot === last.slot && at - last.at < DOUBLE_TAP_MS) return;
      last = { slot, at };
      seating.pass(slot);
    };
  }, [seating]);
  const fresh = newCard(state);
  const faceDown = covered || shownPhase(state) === "paused";
  const set = faceDown ? [] : bestSet(state);
  const leans = leansOf(state.slots, set);
  return (
    <section id="hand" aria-label={t.table.hand} data-four={set.length === 4 || undefined}>
      {state.slots.map((held, slot) => {
        const card = held === state.passing ? undefined : held;
        return (
          <Slot
            key={slot}
            {...{ slot, card, faceDown, onTap }}
            isNew={Boolean(card) && card === fresh}
            setSize={card && set.includes(card) ? set.length : undefined}
            lean={leans[slot] ?? 0}
          />
        );
      })}
    </section>
  );
}

interface SlotProps {
  slot: number;
  card?: string;
  faceDown: boolean;
  isNew: boolean;
  setSize?: number;
  lean: number;
  onTap(slot: number, at: number): void;
}

const HeldCard = memo(Card);

const Slot = memo(
  ({ slot, card, faceDown, isNew, setSize, lean, onTap }: SlotProps): JSX.Element => (
    <button
      type="button"
      data-anchor={`slot-${slot}`}
      data-card={card}
      data-new={isNew ? "" : undefined}
      data-set={setSize}
      style={{ "--nth": slot, "--lean": lean }}
      aria-label={card && !faceDown ? t.table.pass(spokenCard(card)) : t.table.emptySlot}
      aria-keyshortcuts={`${slot + 1}`}
      {...onPress((event) => onTap(slot, event.timeStamp))}
    >
      <span class="slot" translate={false} data-label={t.table.isNew}>
        {card && (faceDown ? <span class="card-back" /> : <HeldCard key={card} card={card} />)}
      </span>
    </button>
  ),
);
