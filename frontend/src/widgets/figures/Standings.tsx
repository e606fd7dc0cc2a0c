import type { JSX } from "preact";
import type { NamedResult } from "../../api/shapes";
import { Face, type Look } from "../../art/Face";
import { Icon } from "../../art/Icon";
import { type DealResult, Ending } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import { t } from "../../language/screens";
import { goesByPoints, type Placing, placingsOf } from "../../match/finished/standings";
import { Lives, type Terms } from "./Lives";
import "./figures.css";

interface Props {
  match: Terms & { winner?: number };
  seats: (Look & { name: string; lives: number })[];
  deals: DealResult[];
  results?: NamedResult[];
  me?: number;
}

/** Every seat of a finished match, the winner first. */
export function Standings({ match, seats, deals, results, me }: Props): JSX.Element {
  const { ending, winner } = match;
  const placings = placingsOf({ ending, winner, deals, lives: seats.map((one) => one.lives) });
  return (
    <>
      {ending === Ending.FIRST_OUT && winner !== undefined && <WhyWon {...{ seats, placings }} />}
      <table class="board standings">
        <thead>
          <tr>
            <th scope="col">{t.party.place}</th>
            <th scope="col">{t.board.name}</th>
            <th scope="col">{t.board.points}</th>
          </tr>
        </thead>
        <tbody>
          {placings.map(({ seat, place = "–", fours }) => {
            const { name, lives = 0, ...look } = seats[seat] ?? { seat };
            const points = results?.find((result) => result.seat === seat)?.points;
            return (
              <tr key={seat} data-me={seat === me || undefined} data-rank={place}>
                <td>
                  <span>{place}</span>
                </td>
                <td>
                  <div>
                    <Face {...look} />
                    <p>
                      <bdi>{name}</bdi>
                      {goesByPoints(ending) && (
                        <small>
                          <Lives left={lives} terms={match} />
                          {fours > 0 && (
                            <span
                              class="fours"
                              role="img"
                              aria-label={`${t.deal.fourOfAKind}: ${fours}`}
                            >
                              <Icon name="star" />
                              {fours}
                            </span>
                          )}
                        </small>
                      )}
                    </p>
                  </div>
                </td>
                <td>{points === undefined ? "–" : format.number(points)}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </>
  );
}

/** The winner of a first-out match may well have fewer lives than others. */
function WhyWon({
  seats,
  placings: [first, second],
}: Pick<Props, "seats"> & { placings: Placing[] }): JSX.Element {
  const nameAt = (seat = -1): string => seats[seat]?.name ?? "";
  const sentences = first && [
    t.party.firstOut(nameAt(seats.findIndex((one) => !one.lives))),
    t.party.mostPoints(nameAt(first.seat), first.survived, first.fours),
    first.merit === second?.merit ? t.party.tieBreak : "",
  ];
  return (
    <p id="why-won" class="quiet">
      {sentences?.join(" ")}
    </p>
  );
}
