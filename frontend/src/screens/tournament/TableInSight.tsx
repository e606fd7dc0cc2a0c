/** A table as it looks from across the room: faces and grabs, and never a card's front. */

import type { JSX } from "preact";
import { Face } from "../../art/Face";
import { Icon } from "../../art/Icon";
import { Snout } from "../../art/Snout";
import { Spoon } from "../../art/Spoon";
import { Phase } from "../../generated/spoons/game/v1/table_pb";
import type { TournamentTable } from "../../generated/spoons/game/v1/tournament_pb";
import { t } from "../../language/screens";
import { words } from "../../language/tournament";
import type { GameName } from "../../match/games";
import { times } from "../../platform/lists";
import { Nickname } from "./Nickname";
import { seatName } from "./news";
import "../../art/card.css";
import "./table-in-sight.css";

/** In ems, with the space around it. */
export const TABLE_SIZES = {
  named: { width: 11, height: 10.6 },
  bare: { width: 10, height: 7.8 },
  final: { width: 15, height: 9.2 },
};

interface Props {
  table: TournamentTable;
  game: GameName;
  look: keyof typeof TABLE_SIZES;
}

/** Two sit on the near side and the rest on the far, in the order that cards travel. */
function placeOf(seat: number, seats: number): { x: number; isFar: boolean; share: number } {
  const far = seats - 2;
  if (seat >= far) return { x: seat === far ? 75 : 25, isFar: false, share: 1 / 2 };
  const share = far > 2 ? 0.31 : 1 / 2;
  return { x: 50 + 100 * share * (seat - (far - 1) / 2), isFar: true, share };
}

export function TableInSight({ table, game, look }: Props): JSX.Element {
  const { seats, number, deal, phase } = table;
  const { width, height } = TABLE_SIZES[look];
  const dealtIn = seats.filter((seat) => !seat.out || seat.lost);
  const spoons = dealtIn.length - 1 - seats.filter((seat) => seat.grab).length;
  const isMoving = phase === Phase.PASSING || phase === Phase.SCRAMBLE;
  const spotOf = (seat: number): [string, string] => {
    const { x, isFar } = placeOf(seat, seats.length);
    return [`${x}%`, `calc(50% ${isFar ? "-" : "+"} 1.75em)`];
  };
  return (
    // biome-ignore lint/a11y/useSemanticElements: fifty landmarks would be of no use.
    <div
      class="in-sight"
      role="group"
      aria-label={look === "final" ? words.final : words.table(number)}
      data-look={look}
      data-seats={seats.length}
      data-scramble={phase === Phase.SCRAMBLE || undefined}
      style={{ width: `${width}em`, height: `${height}em` }}
    >
      <div class="prizes">
        {game === "pig" ? <Snout /> : times(Math.max(0, spoons), (at) => <Spoon key={at} />)}
      </div>
      {seats.map((seat, at) => {
        if (!isMoving || !seat.pickups || seat.out) return null;
        const giver = dealtIn[(dealtIn.indexOf(seat) || dealtIn.length) - 1] ?? seat;
        const [[left, top], [x, y]] = [spotOf(at), spotOf(seats.indexOf(giver))];
        const style = { left, top, "--from-x": x, "--from-y": y };
        return <span key={`${at} ${deal} ${seat.pickups}`} class="card-back" style={style} />;
      })}
      {seats.map((seat, at) => {
        const { isFar, share } = placeOf(at, seats.length);
        const [[left, top], room] = [spotOf(at), share * width * 0.91];
        const isBot = !seat.playerId;
        return (
          <div
            key={at}
            class="sitter"
            data-far={isFar || undefined}
            data-seat-at={at}
            data-grab={seat.grab && (seat.grab.fourOfAKind ? "four" : "spoon")}
            data-down={seat.lost || seat.out || undefined}
            style={{ left, top }}
          >
            {look === "final" && !seat.out && !seat.grab && (
              <span class="held">
                {times(4, (card) => (
                  <span key={card} class="card-back" />
                ))}
              </span>
            )}
            <Face
              seat={at}
              bot={isBot}
              face={seat.face}
              touchesNose={game === "pig" && !!seat.grab}
            />
            {seat.grab && game === "spoons" && <Spoon />}
            {seat.grab?.fourOfAKind && <Icon name="star" />}
            <p class={look === "bare" ? "unseen" : "tag"} style={{ "--room": `${room}em` }}>
              <Nickname name={seatName(table, at)} room={room} />
            </p>
            {look !== "bare" && (seat.out || (seat.standIn && !isBot)) && (
              <small>{seat.out ? t.table.out : t.party.standIn}</small>
            )}
          </div>
        );
      })}
    </div>
  );
}
