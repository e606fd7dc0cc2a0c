import type { JSX } from "preact";
import { Snout } from "../art/Snout";
import { Spoon } from "../art/Spoon";
import { Game } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language/screens";
import { ownSeat, type TableState } from "../match/table-state";
import { onPress } from "./input";
import { Pile } from "./Seat";
import { wordsOf } from "./speech";
import "./middle.css";

interface Props {
  state: TableState;
  barred: boolean;
  onGrab(place?: number): void;
}

/** What a player reaches for, with the stock and the discards if the deal has them. */
export function Middle({ state, barred, onGrab }: Props): JSX.Element {
  const { table } = state;
  const isPig = table.game === Game.PIG;
  const heap = (anchor: string, name: string, size: number): JSX.Element => (
    <div class={`heap ${anchor}`}>
      <Pile size={size} anchor={anchor} label={`${name}: ${size}`} />
      <span aria-hidden="true">{name}</span>
    </div>
  );
  const reach = ({ target }: MouseEvent): void => {
    const place = (target as Element).closest<HTMLElement>("[data-place]")?.dataset.place;
    onGrab(place ? Number(place) : undefined);
  };
  return (
    <div class="middle" data-no-stock={table.noStock || undefined}>
      {!table.noStock && heap("stock", t.table.stock, table.stockSize)}
      {/* One target for all the spoons: a reach for one that has just gone gets another. */}
      <button
        type="button"
        class={isPig ? "nose" : "spoons"}
        data-action="grab"
        data-barred={barred || undefined}
        aria-label={wordsOf(table).grab}
        aria-keyshortcuts="Space"
        {...onPress(reach)}
      >
        {isPig ? <Nose state={state} /> : <Spoons state={state} />}
      </button>
      {!table.noStock && heap("discards", t.table.discards, table.discardSize)}
    </div>
  );
}

function Spoons({ state }: Pick<Props, "state">): JSX.Element {
  return (
    <span>
      {state.spoons.map((there, place) => (
        <span
          key={place}
          data-place={place}
          data-spoon={there ? "" : undefined}
          data-reaching={place === state.reachingFor || undefined}
        >
          <Spoon />
        </span>
      ))}
    </span>
  );
}

/** It shows nothing of what the others have done, which is for the player to notice. */
function Nose({ state }: Pick<Props, "state">): JSX.Element {
  const own = ownSeat(state.table);
  return (
    <span
      data-reaching={state.reachingFor !== undefined || undefined}
      data-idle={!own?.handSize || undefined}
    >
      <Snout touched={own?.hasSpoon} />
      <b>{t.pig.grab}</b>
    </span>
  );
}
