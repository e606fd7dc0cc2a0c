/** A club's board for a classroom wall: large type, the way to join, and nothing to press. */

import type { JSX } from "preact";
import type { ClubBoard, InClubProps } from "../../api/clubs";
import { Icon } from "../../art/Icon";
import { format } from "../../language";
import { hoursOf } from "../../language/board-hours";
import { words } from "../../language/club";
import { nicknameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useToday } from "../../match/today";
import { verbatim } from "../../platform/translatable";
import { useWakeLock } from "../../platform/wake-lock";
import { Heading } from "../../widgets/Heading";
import { WayIn } from "../../widgets/sharing/WayIn";
import { Trouble } from "../../widgets/Waiting";
import { Nickname, roomFor } from "../tournament/Nickname";
import { Fitted, type Space } from "../tournament/wall/Fitted";
import { A_CLASS, capacity, fit } from "../tournament/wall/fit";
import { useBoard } from "./in-club";
import { titleOf } from "./words";
import "../tournament/tournament.css";
import "../tournament/wall/wall.css";
import "./projector.css";

/** In ems. */
const [ROW_HEIGHT, WIDEST_ROW] = [1.6, 22];
/** In ems: the rank, the gaps, and each figure of the points. */
const [BESIDE_A_NAME, A_FIGURE] = [3.4, 0.6];
/** Laid out for this many at least, so that the first to join does not fill the wall. */
const LEAST_ROWS = 7;

export function Projector({ club, period }: InClubProps & { period: string }): JSX.Element {
  const board = useBoard(club.id, period).value;
  useWakeLock(true);
  // Asking about today is what brings its par.
  useToday();
  return (
    <main id="projector" class="felt party wall" data-inviting={club.open || undefined}>
      <header>
        <a class="round" href={`#/club/${club.code}/board/${period}`} aria-label={t.back}>
          <Icon name="back" />
        </a>
        <div class="titles">
          <Heading text={verbatim(club.name)} />
        </div>
        {!club.open && <p class="caption">{words.closed}</p>}
      </header>
      {club.open && <WayIn code={club.code} title={words.scan} />}
      <section class="scene">
        {typeof board === "object" ? <Board board={board} /> : <p>{words.refusals[board ?? ""]}</p>}
      </section>
      <div class="notices">
        <Trouble />
      </div>
    </main>
  );
}

function Board({ board }: { board: ClubBoard }): JSX.Element {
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
function Rows({ board, space }: { board: ClubBoard; space: Space }): JSX.Element {
  const { entries, not_played: missing, closed } = board;
  const names = [...entries, ...missing].map(nicknameOf);
  const beside = BESIDE_A_NAME + A_FIGURE * format.number(entries[0]?.points ?? 1000).length;
  const cell = { width: roomFor(names) + beside, height: ROW_HEIGHT };
  const count = Math.min(names.length, Math.max(A_CLASS, capacity(cell, space, space.legible)));
  const { columns, rows, size } = fit(Math.max(LEAST_ROWS, count), cell, space);
  const width = Math.min(space.width / columns / size, WIDEST_ROW);
  const name = (one: ClubBoard["not_played"][number]): JSX.Element => (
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
          <li key={entry.player_id} data-rank={entry.rank} data-points={entry.points}>
            <span class="place">{format.number(entry.rank)}</span>
            {name(entry)}
            <b>{format.number(entry.points)}</b>
          </li>
        ))}
      </ol>
      <ul id="not-played" aria-label={closed ? t.friends.didNotPlay : t.friends.notPlayed}>
        {missing.slice(0, Math.max(0, count - entries.length)).map((member) => (
          <li key={member.player_id}>
            <span class="place" />
            {name(member)}
          </li>
        ))}
      </ul>
    </div>
  );
}
