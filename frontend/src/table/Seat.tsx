import type { JSX } from "preact";
import { Face } from "../art/Face";
import { Icon } from "../art/Icon";
import type { Snapshot } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language/screens";
import { positionOf, seatName } from "./positions";
import "./seat.css";

const MOST_LAYERS = 8;
const MOST_HEARTS = 3;

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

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

export function Lives({ left, of }: { left: number; of: number }): JSX.Element {
  return (
    <span class="lives" role="img" aria-label={t.table.lives(left)}>
      {times(of > MOST_HEARTS ? 1 : of, (life) => (
        <span key={life} data-spent={life >= left || undefined}>
          <Icon name="life" />
        </span>
      ))}
      {of > MOST_HEARTS && left}
    </span>
  );
}

export function Seat({ table, seat }: { table: Snapshot; seat: number }): JSX.Element {
  const { lives = 0, handSize = 0, pileSize = 0, bot, standIn } = table.seats[seat] ?? {};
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
      <Face seat={seat} bot={bot} />
      {standIn && lives > 0 && <small class="stand-in">{t.party.standIn}</small>}
      <span class="seat-name">
        <b title={name}>{name}</b>
        <Lives left={lives} of={table.startingLives} />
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
        ) : seat === table.dealer ? (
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
