import type { ComponentChildren, JSX } from "preact";
import { Card } from "../art/Card";
import { Face } from "../art/Face";
import type { DealResult, Grab, Snapshot } from "../generated/spoons/game/v1/table_pb";
import { format } from "../language";
import { t } from "../language/screens";
import { gameNameOf } from "../match/games";
import { justEnded } from "../match/table-state";
import { Lives } from "../widgets/figures/Lives";
import { lookOf, positionOf, seatName } from "./positions";
import { moodAfterDeal } from "./seat/mood";
import { spokenCard, wordsOf } from "./speech";
import "./showdown.css";

/** More rows than this would not fit a phone with their cards. */
const MOST_IN_FULL = 8;

interface Props {
  table: Snapshot;
  result: DealResult;
  /** Whether it must fit the screen, for which a crowd shows only the first hand and the last. */
  fits?: boolean;
}

/** Everyone's hand, in the order that the spoons went, with the loser last. */
export function Showdown({ table, result, fits }: Props): JSX.Element {
  const rows = [
    ...result.grabs.map((grab) => ({ seat: grab.seat, grab })),
    { seat: result.loser, grab: undefined },
  ];
  const isBrief = fits && rows.length > MOST_IN_FULL;
  const noteOf = (grab: Grab | undefined, order: number): string =>
    grab ? howItWent(grab, order, result.lagMs, isBrief ? "★" : undefined) : wordsOf(table).tooLate;
  return (
    <ol
      class="showdown"
      style={{ "--cards": Math.max(...result.hands.map((hand) => hand.cards.length)) }}
      data-game={gameNameOf(table.game)}
      data-crowd={rows.length > 5 || undefined}
      data-brief={isBrief || undefined}
    >
      {rows.map(({ seat, grab }, order) => (
        <li
          key={seat}
          data-position={positionOf(table, seat)}
          data-lost={!grab || undefined}
          data-four={grab?.fourOfAKind || undefined}
        >
          <Face {...lookOf(table, seat)} mood={moodAfterDeal(table, seat)} />
          <FaceUp
            name={seatName(table, seat)}
            lives={
              <Lives
                left={table.seats[seat]?.lives ?? 0}
                terms={table}
                justLost={!grab && result === justEnded(table)}
              />
            }
            note={noteOf(grab, order)}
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
export function howItWent(
  grab: Grab,
  order: number,
  lagMs: number,
  four = `· ${t.deal.fourOfAKind}`,
): string {
  if (grab.drawn) return t.deal.drawn;
  if (order === 0) return t.deal.fourOfAKind;
  const time = `+${format.seconds(Math.max(0, grab.reactionMs - lagMs))}`;
  return grab.fourOfAKind ? `${time} ${four}` : time;
}

function inSets(cards: string[]): string[] {
  const setSize = (card: string): number => cards.filter((other) => other[0] === card[0]).length;
  return [...cards].sort((a, b) => setSize(b) - setSize(a) || a.localeCompare(b));
}
