/** A club's board in the largest type that fits it all on a wall. */

import type { JSX } from "preact";
import type { ClubBoard } from "../../../api/clubs";
import { format } from "../../../language";
import { hoursOf } from "../../../language/board-hours";
import { words } from "../../../language/club";
import { nicknameOf } from "../../../language/player-names";
import { t } from "../../../language/screens";
import { Nickname, roomFor } from "../../tournament/Nickname";
import { Fitted, type Space } from "../../tournament/wall/Fitted";
import { A_CLASS, capacity, fit } from "../../tournament/wall/fit";
import { type Days, titleOf } from "../words";
import "../../tournament/tournament.css";
import "../../tournament/wall/wall.css";
import "../../tournament/wall/full-window.css";
import "./projector.css";

type Listed = { name: string; player_id?: string };

/** As much of one as its key is told. */
type Board = Days &
  Pick<ClubBoard, "par" | "total" | "closed"> & {
    entries: (Listed & { rank: number; points: number })[];
    not_played: Listed[];
  };

/** In ems. */
const [ROW_HEIGHT, WIDEST_ROW] = [1.6, 22];
/** In ems: the rank, the gaps, and each figure of the points. */
const [BESIDE_A_NAME, A_FIGURE] = [3.4, 0.6];
/** Laid out for this many at least, so that the first to join does not fill the wall. */
const LEAST_ROWS = 7;

export function ClassList({ board }: { board: Board }): JSX.Element {
  const { par, total, first_day: first, last_day: last } = board;
  const everyone = total + board.not_played.length;
  const facts = [
    everyone > 0 && words.played(total, everyone),
    par && t.par.labelled(format.number(par.points)),
  ];
  return (
    <>
      <div class="facts">
        <h2>{titleOf(board)}</h2>
        <p>{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {!total && <p class="nobody">{words.callToPlay}</p>}
      <Fitted draw={(space) => <Rows {...{ board, space }} />} />
      {first && last && <p class="caption">{hoursOf(first, last)}</p>}
    </>
  );
}

/** Those who have not played hold their rows, so the type keeps its size as results come in. */
function Rows({ board, space }: { board: Board; space: Space }): JSX.Element {
  const { entries, not_played: missing, closed } = board;
  const names = [...entries, ...missing].map(nicknameOf);
  const beside = BESIDE_A_NAME + A_FIGURE * format.number(entries[0]?.points ?? 1000).length;
  const cell = { width: roomFor(names) + beside, height: ROW_HEIGHT };
  const count = Math.min(names.length, Math.max(A_CLASS, capacity(cell, space, space.legible)));
  const { columns, rows, size } = fit(Math.max(LEAST_ROWS, count), cell, space);
  const width = Math.min(space.width / columns / size, WIDEST_ROW);
  const name = (one: Listed): JSX.Element => (
    <Nickname name={nicknameOf(one)} room={width - beside} />
  );
  const style = {
    fontSize: `${size}px`,
    gridTemplate: `repeat(${rows}, ${ROW_HEIGHT}em) / repeat(${columns}, ${width}em)`,
  };
  return (
    <div class="class-list" style={style}>
      <ol id="ranks">
        {entries.slice(0, count).map((entry) => (
          <li key={entry.name} data-rank={entry.rank} data-points={entry.points}>
            <span class="place">{format.number(entry.rank)}</span>
            {name(entry)}
            <b>{format.number(entry.points)}</b>
          </li>
        ))}
      </ol>
      <ul id="not-played" aria-label={closed ? t.friends.didNotPlay : t.friends.notPlayed}>
        {missing.slice(0, Math.max(0, count - entries.length)).map((member) => (
          <li key={member.name}>
            <span class="place" />
            {name(member)}
          </li>
        ))}
      </ul>
    </div>
  );
}
