import type { ComponentChildren, JSX } from "preact";
import { Card } from "../art/Card";
import { Face } from "../art/Face";
import type { DealResult, Grab, Snapshot } from "../generated/spoons/game/v1/table_pb";
import { format } from "../language";
import { t } from "../language/screens";
import { positionOf, seatName } from "./positions";
import { Lives } from "./Seat";
import { spokenCard } from "./speech";
import "./showdown.css";

/** Everyone's hand, in the order that the spoons went, with the loser last. */
export function Showdown({ table, result }: { table: Snapshot; result: DealResult }): JSX.Element {
  const rows = [
    ...result.grabs.map((grab) => ({ seat: grab.seat, grab })),
    { seat: result.loser, grab: undefined },
  ];
  return (
    <ol class="showdown" data-crowd={rows.length > 5 || undefined}>
      {rows.map(({ seat, grab }, order) => (
        <li
          key={seat}
          data-position={positionOf(table, seat)}
          data-lost={!grab || undefined}
          data-four={grab?.fourOfAKind || undefined}
        >
          <Face seat={seat} bot={table.seats[seat]?.bot} />
          <FaceUp
            name={seatName(table, seat)}
            lives={<Lives left={table.seats[seat]?.lives ?? 0} of={table.startingLives} />}
            note={howItWent(grab, order, result.lagMs)}
            cards={result.hands.find((hand) => hand.seat === seat)?.cards ?? []}
          />
        </li>
      ))}
    </ol>
  );
}

interface FaceUpProps {
  name: string;
  lives: ComponentChildren;
  note: ComponentChildren;
  cards: string[];
}

/** The rest of a row, after its face. */
export function FaceUp({ name, lives, note, cards }: FaceUpProps): JSX.Element {
  const spoken = cards.map(spokenCard).join(", ") || t.table.out;
  return (
    <>
      <span class="who">
        <b>
          <bdi>{name}</bdi>
          {lives}
        </b>
        <span>{note}</span>
      </span>
      <span class="shown" role="img" aria-label={spoken} translate={false}>
        {inSets(cards).map((card) => (
          <Card key={card} card={card} />
        ))}
      </span>
    </>
  );
}

/** Its time leaves out the lag, as the coach's beside it does. */
export function howItWent(grab: Grab | undefined, order: number, lagMs: number): string {
  if (!grab) return t.deal.noSpoon;
  if (grab.drawn) return t.deal.drawn;
  if (order === 0) return t.deal.fourOfAKind;
  const time = `+${format.seconds(Math.max(0, grab.reactionMs - lagMs))}`;
  return grab.fourOfAKind ? `${time} · ${t.deal.fourOfAKind}` : time;
}

function inSets(cards: string[]): string[] {
  const setSize = (card: string): number => cards.filter((other) => other[0] === card[0]).length;
  return [...cards].sort((a, b) => setSize(b) - setSize(a) || a.localeCompare(b));
}
