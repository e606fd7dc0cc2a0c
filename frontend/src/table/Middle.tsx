import type { JSX } from "preact";
import { Snout } from "../art/Snout";
import { Spoon } from "../art/Spoon";
import { Game } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language/screens";
import type { Seating } from "../match/seating";
import { canMove, ownSeat, type TableState } from "../match/table-state";
import { hasFour } from "./hand/set";
import { onPress } from "./input";
import { memo } from "./memo";
import { Pile } from "./seat/Pile";
import { wordsOf } from "./speech";
import "./middle.css";

interface Props {
  seating: Seating;
  state: TableState;
  barred: boolean;
}

/** What a player reaches for, with the stock and the discards if the deal has them. */
export function Middle({ seating, state, barred }: Props): JSX.Element {
  const { table, spoons, reachingFor } = state;
  const isPig = table.game === Game.PIG;
  const reach = ({ target }: MouseEvent): void => {
    const place = (target as Element).closest<HTMLElement>("[data-place]")?.dataset.place;
    seating.grab(place ? Number(place) : undefined);
  };
  return (
    <div class="middle" data-no-stock={table.noStock || undefined}>
      {!table.noStock && <Heap name="stock" size={table.stockSize} />}
      {/* One target for all the spoons: a reach for one that has just gone gets another. */}
      <button
        type="button"
        class={isPig ? "nose" : "spoons"}
        data-action="grab"
        data-barred={barred || undefined}
        data-earned={(!barred && canMove(state) && hasFour(state)) || undefined}
        aria-label={wordsOf(table).grab}
        aria-keyshortcuts="Space"
        {...onPress(reach)}
      >
        {isPig ? <Nose state={state} /> : <Spoons {...{ spoons, reachingFor }} />}
      </button>
      {!table.noStock && <Heap name="discards" size={table.discardSize} />}
    </div>
  );
}

const Heap = memo(
  ({ name, size }: { name: "stock" | "discards"; size: number }): JSX.Element => (
    <div class={`heap ${name}`}>
      <Pile size={size} anchor={name} label={`${t.table[name]}: ${size}`} />
      <span aria-hidden="true">{t.table[name]}</span>
    </div>
  ),
);

const Spoons = memo(
  ({ spoons, reachingFor }: Pick<TableState, "spoons" | "reachingFor">): JSX.Element => (
    <span>
      {spoons.map((there, place) => (
        <span
          key={place}
          data-place={place}
          data-spoon={there ? "" : undefined}
          data-reaching={place === reachingFor || undefined}
        >
          <Spoon />
        </span>
      ))}
    </span>
  ),
);

const OwnSnout = memo(Snout);

/** It shows nothing of what the others have done, which is for the player to notice. */
function Nose({ state }: Pick<Props, "state">): JSX.Element {
  const own = ownSeat(state.table);
  return (
    <span
      data-reaching={state.reachingFor !== undefined || undefined}
      data-idle={!own?.handSize || undefined}
    >
      <OwnSnout touched={own?.hasSpoon} />
      <b>{t.pig.grab}</b>
    </span>
  );
}
