import type { JSX } from "preact";
import { Face } from "../art/Face";
import { Game, type Snapshot } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language/screens";
import { dealerOf } from "../match/table-state";
import { times } from "../platform/lists";
import { Lives } from "../widgets/figures/Lives";
import { lookOf, positionOf, seatName } from "./positions";
import "./seat.css";

const MOST_LAYERS = 8;

/** Face-down cards, in a heap that grows with them. */
export function Pile({
  size,
  anchor,
  label,
}: {
  size: number;
  anchor: string;
  label: string;
}): JSX.Element {
  return (
    <span class="pile" data-anchor={anchor} role="img" aria-label={label}>
      {times(Math.min(size, MOST_LAYERS), (layer) => (
        <span key={layer} class="card-back" />
      ))}
      {size > 0 && <b>{size}</b>}
    </span>
  );
}

export function Seat({ table, seat }: { table: Snapshot; seat: number }): JSX.Element {
  const { lives = 0, handSize = 0, pileSize = 0, hasSpoon, standIn } = table.seats[seat] ?? {};
  const position = positionOf(table, seat);
  const name = seatName(table, seat);
  const dealtIn = handSize > 0;
  return (
    // biome-ignore lint/a11y/useSemanticElements: names may repeat, which landmarks' should not.
    <div
      class="seat"
      role="group"
      data-seat={position}
      data-lives={lives}
      data-stand-in={standIn || undefined}
      aria-label={name}
    >
      <Face {...lookOf(table, seat)} touchesNose={table.game === Game.PIG && hasSpoon} />
      {standIn && lives > 0 && <small class="stand-in">{t.party.standIn}</small>}
      <span class="seat-name">
        <b title={name}>{name}</b>
        <Lives left={lives} terms={table} />
      </span>
      <span class="seat-cards">
        {dealtIn && seat !== table.viewer && (
          <span class="fan" data-anchor={`hand-${seat}`}>
            {times(handSize, (card) => (
              <span key={card} class="card-back" />
            ))}
          </span>
        )}
        {!dealtIn ? (
          <span class="chip out">{t.table.out}</span>
        ) : seat === dealerOf(table) ? (
          <span class="chip dealer" data-initial={t.table.dealer[0]}>
            <span>{t.table.dealer}</span>
          </span>
        ) : (
          <Pile size={pileSize} anchor={`pile-${seat}`} label={t.table.pile(pileSize)} />
        )}
      </span>
    </div>
  );
}
