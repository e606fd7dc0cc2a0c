import type { JSX } from "preact";
import type { Mood } from "../../art/Expression";
import { characterOf, Face } from "../../art/Face";
import { Game, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import { dealerOf, isSafe, justEnded } from "../../match/table-state";
import { times } from "../../platform/lists";
import { Lives } from "../../widgets/figures/Lives";
import { memo } from "../memo";
import { lookOf, positionOf, seatName } from "../positions";
import { moodOf } from "./mood";
import { Pile } from "./Pile";
import "./seat.css";

/** The bots introduce themselves until the viewer has picked up this many cards. */
const INTRODUCED_BY = 3;

interface Props {
  table: Snapshot;
  seat: number;
}

/** What a seat shows that depends on the other seats. */
interface Shown {
  mood: Mood;
  holdsSpoon: boolean;
  saysHabit: boolean;
}

export function Seat({ table, seat }: Props): JSX.Element {
  const { bot = false, hasSpoon = false } = table.seats[seat] ?? {};
  const isOpen = isSafe(table) || Boolean(justEnded(table));
  return (
    <SeatAsShown
      {...{ table, seat }}
      mood={moodOf(table, seat)}
      holdsSpoon={hasSpoon && isOpen && table.game !== Game.PIG}
      saysHabit={bot && !isOpen && isOpening(table)}
    />
  );
}

/** A scripted table has no match, and a crowd has no room. */
function isOpening({ matchId, deal, pickup, seats, viewer }: Snapshot): boolean {
  const isPlaying = Boolean(matchId) && viewer !== undefined;
  return isPlaying && seats.length <= 4 && deal === 1 && pickup < INTRODUCED_BY;
}

const SeatFace = memo(Face);
const SeatLives = memo(Lives, ({ left, justLost, terms }) => [
  left,
  justLost,
  terms.game,
  terms.ending,
  terms.startingLives,
]);

function SeatView({ table, seat, mood, holdsSpoon, saysHabit }: Props & Shown): JSX.Element {
  const { lives = 0, handSize = 0, pileSize = 0, hasSpoon, standIn } = table.seats[seat] ?? {};
  const name = seatName(table, seat);
  const dealtIn = handSize > 0;
  return (
    // biome-ignore lint/a11y/useSemanticElements: names may repeat, which landmarks' should not.
    <div
      class="seat"
      role="group"
      data-seat={positionOf(table, seat)}
      data-lives={lives}
      data-stand-in={standIn || undefined}
      aria-label={name}
    >
      <SeatFace
        {...lookOf(table, seat)}
        {...{ mood, holdsSpoon }}
        touchesNose={table.game === Game.PIG && hasSpoon}
      />
      {standIn && lives > 0 && <small class="stand-in">{t.party.standIn}</small>}
      <span class="seat-name">
        <b title={name}>{name}</b>
        <SeatLives left={lives} terms={table} justLost={justEnded(table)?.loser === seat} />
      </span>
      {saysHabit && <q class="habit">{t.table.habits[characterOf(seat)]}</q>}
      <span class="seat-cards">
        {dealtIn && seat !== table.viewer && (
          <span class="fan" data-anchor={`hand-${seat}`}>
            <span>
              {times(handSize, (card) => (
                <span key={card} class="card-back" />
              ))}
            </span>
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

/** A move replaces only the seats that it changes, and a snapshot replaces them all. */
const SeatAsShown = memo(SeatView, ({ table, seat, mood, holdsSpoon, saysHabit }) => [
  table.seats[seat],
  mood,
  holdsSpoon,
  saysHabit,
]);
