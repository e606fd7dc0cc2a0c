import type { JSX } from "preact";
import { Card } from "../art/Card";
import { Face } from "../art/Face";
import type { DealResult, Grab, Snapshot } from "../generated/spoons/game/v1/table_pb";
import { format, t } from "../language";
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
    <ol class="showdown">
      {rows.map(({ seat, grab }, order) => {
        const position = positionOf(table, seat);
        const cards = result.hands.find((hand) => hand.seat === seat)?.cards ?? [];
        return (
          <li
            key={seat}
            data-position={position}
            data-lost={!grab || undefined}
            data-four={grab?.fourOfAKind || undefined}
          >
            <Face position={position} />
            <span class="who">
              <b>
                {seatName(table, seat)}
                <Lives left={table.seats[seat]?.lives ?? 0} of={table.startingLives} />
              </b>
              <span>{howItWent(grab, order)}</span>
            </span>
            <span class="shown" role="img" aria-label={cards.map(spokenCard).join(", ")}>
              {inSets(cards).map((card) => (
                <Card key={card} card={card} />
              ))}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

function howItWent(grab: Grab | undefined, order: number): string {
  if (!grab) return t.deal.noSpoon;
  if (grab.drawn) return t.deal.drawn;
  if (order === 0) return t.deal.fourOfAKind;
  const time = `+${format.seconds(grab.reactionMs)}`;
  return grab.fourOfAKind ? `${time} · ${t.deal.fourOfAKind}` : time;
}

function inSets(cards: string[]): string[] {
  const setSize = (card: string): number => cards.filter((other) => other[0] === card[0]).length;
  return [...cards].sort((a, b) => setSize(b) - setSize(a) || a.localeCompare(b));
}
