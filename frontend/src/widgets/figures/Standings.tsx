import type { JSX } from "preact";
import type { NamedResult } from "../../api/shapes";
import { Face } from "../../art/Face";
import { format } from "../../language";
import { t } from "../../language/screens";
import "./figures.css";

interface Props {
  seats: { name: string; bot: boolean; lives: number }[];
  /** Of each deal, in order. */
  losers: number[];
  results?: NamedResult[];
  me?: number;
}

/** Every seat of a finished match: those that were still in, and then the last out first. */
export function Standings({ seats, losers, results, me }: Props): JSX.Element {
  const rows = seats
    .map((one, seat) => ({
      ...one,
      seat,
      lasted: one.lives ? losers.length : losers.lastIndexOf(seat),
    }))
    .sort((a, b) => b.lasted - a.lasted);
  const isUndecided = seats.filter((one) => one.lives).length > 1;
  return (
    <table class="board standings">
      <thead>
        <tr>
          <th scope="col">{t.party.place}</th>
          <th scope="col">{t.board.name}</th>
          <th scope="col">{t.board.points}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ seat, name, bot, lives }, above) => {
          const place = lives && isUndecided ? "–" : above + 1;
          const points = results?.find((result) => result.seat === seat)?.points;
          return (
            <tr key={seat} data-me={seat === me || undefined} data-rank={place}>
              <td>
                <span>{place}</span>
              </td>
              <td>
                <div>
                  <Face seat={seat} bot={bot} />
                  <bdi>{name}</bdi>
                </div>
              </td>
              <td>{points === undefined ? "–" : format.number(points)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
