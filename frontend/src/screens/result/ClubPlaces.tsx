/** Where a Daily has put the player in each of their clubs. */

import type { JSX } from "preact";
import { clubs, orRefusal } from "../../api/clubs";
import type { Me } from "../../api/shapes";
import { format } from "../../language";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { verbatim } from "../../platform/translatable";

export function ClubPlaces({ me, day }: { me: Me; day: string }): JSX.Element {
  const load = () => Promise.all(me.clubs.map(({ id }) => clubs.board(id, day).catch(orRefusal)));
  const boards = useLoaded(load, day).value;
  return (
    <>
      {me.clubs.map(({ id, code, name }, at) => {
        const board = boards?.[at];
        if (typeof board !== "object") return null;
        const mine = board.entries.find((entry) => entry.player_id === me.player_id);
        return (
          mine && (
            <a
              key={id}
              class="button"
              data-club-rank={mine.rank}
              href={`#/club/${code}/board/${day}`}
            >
              <span>{verbatim(name)}</span>
              <small>{t.result.rank(format.number(mine.rank), format.number(board.total))}</small>
            </a>
          )
        );
      })}
    </>
  );
}
