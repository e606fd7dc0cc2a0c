/** A club's board for a classroom wall: large type, the way to join, and nothing to press. */

import type { JSX } from "preact";
import type { ClubBoard, InClubProps } from "../../api/clubs";
import { Icon } from "../../art/Icon";
import { format } from "../../language";
import { words } from "../../language/club";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useToday } from "../../match/today";
import { verbatim } from "../../platform/translatable";
import { useWakeLock } from "../../platform/wake-lock";
import { Heading } from "../../widgets/Heading";
import { WayIn } from "../../widgets/sharing/WayIn";
import { Trouble } from "../../widgets/Waiting";
import { NotPlayed } from "./ClubBoard";
import { useBoard } from "./in-club";
import { titleOf } from "./words";
import "./projector.css";

/** The most rows for which one and two columns will do. */
const COLUMNS_FOR = [8, 30];
/** More could not be read from the back of a room. */
const MOST_SHOWN = 60;

export function Projector({ club, period }: InClubProps & { period: string }): JSX.Element {
  const board = useBoard(club.id, period).value;
  useWakeLock(true);
  // Asking about today is what brings its par.
  useToday();
  return (
    <main id="projector" class="felt">
      <header>
        <a class="round" href={`#/club/${club.code}/board/${period}`} aria-label={t.back}>
          <Icon name="back" />
        </a>
        <Heading text={verbatim(club.name)} />
        {!club.open && <p>{words.closed}</p>}
      </header>
      {club.open && <WayIn code={club.code} title={words.scan} />}
      <section class="ranks">
        <Trouble />
        {typeof board === "object" ? <Ranks board={board} /> : <p>{words.refusals[board ?? ""]}</p>}
      </section>
    </main>
  );
}

function Ranks({ board }: { board: ClubBoard }): JSX.Element {
  const { entries, par, total } = board;
  const everyone = total + board.not_played.length;
  // By everyone, so that the type keeps its size as their results come in.
  const columns = 1 + COLUMNS_FOR.filter((most) => everyone > most).length;
  const rows = Math.max(6, Math.ceil(Math.min(everyone, MOST_SHOWN) / columns));
  const facts = [
    everyone > 0 && words.played(total, everyone),
    par && t.par.labelled(format.number(par.points)),
  ];
  return (
    <div class="stack" style={{ "--columns": columns, "--rows": rows }}>
      <div class="facts">
        <h2>{titleOf(board)}</h2>
        <p>{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {!total && <p class="nobody">{words.callToPlay}</p>}
      <ol id="ranks">
        {entries.slice(0, MOST_SHOWN).map((entry) => (
          <li key={entry.player_id} data-rank={entry.rank}>
            <span class="place">{format.number(entry.rank)}</span>
            <span class="name">{nameOf(entry)}</span>
            <b>{format.number(entry.points)}</b>
          </li>
        ))}
      </ol>
      {everyone <= MOST_SHOWN && <NotPlayed board={board} />}
    </div>
  );
}
