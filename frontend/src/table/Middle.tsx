import type { JSX } from "preact";
import { Spoon } from "../art/Spoon";
import { t } from "../language/screens";
import type { TableState } from "../match/table-state";
import { onPress } from "./input";
import { Pile } from "./Seat";
import "./middle.css";

interface Props {
  state: TableState;
  barred: boolean;
  onGrab(place: number): void;
}

/** The spoons, the stock and the discards. */
export function Middle({ state, barred, onGrab }: Props): JSX.Element {
  const heap = (anchor: string, name: string, size: number): JSX.Element => (
    <div class={`heap ${anchor}`}>
      <Pile size={size} anchor={anchor} label={`${name}: ${size}`} />
      <span aria-hidden="true">{name}</span>
    </div>
  );
  return (
    <div class="middle">
      {heap("stock", t.table.stock, state.table.stockSize)}
      <div class="spoons" data-barred={barred || undefined}>
        {/* A place stays a target once empty: a reach for a spoon that has just gone gets another. */}
        {state.spoons.map((there, place) => (
          <button
            key={place}
            type="button"
            data-spoon={there ? "" : undefined}
            data-reaching={place === state.reachingFor || undefined}
            aria-label={t.table.grab}
            aria-keyshortcuts="Space"
            {...onPress(() => onGrab(place))}
          >
            <Spoon />
          </button>
        ))}
      </div>
      {heap("discards", t.table.discards, state.table.discardSize)}
    </div>
  );
}
