/** A public board, a club's board, and a club's wall. Each keeps itself up to date. */

import type { JSX } from "preact";
import { Wordmark } from "../art/Wordmark";
import { format } from "../language";
import { words } from "../language/embed";
import { nameOf, nicknameOf } from "../language/player-names";
import { t } from "../language/screens";
import type { Loaded } from "../loading/loading";
import { usePolled } from "../loading/polling";
import { isDay, isWeek } from "../platform/dates";
import { verbatim } from "../platform/translatable";
import { useWakeLock } from "../platform/wake-lock";
import { ClassList } from "../screens/club/wall/ClassList";
import { titleOf } from "../screens/club/words";
import { Trouble, Waiting } from "../widgets/Waiting";
import { clubBoard, publicBoard, type Refusal } from "./api";
import { Poster, ToTheDaily } from "./Poster";

/** A popular site may have thousands of frames open, and a room has one wall. */
const [FRAME_MS, WALL_MS] = [20_000, 4000];

interface OfClub {
  clubKey: string;
  period: string;
}

export function PublicBoard({ period }: { period: string }): JSX.Element {
  const loaded = usePolled(() => publicBoard(period), period, FRAME_MS);
  const board = loaded.value;
  if (typeof board !== "object") return <NoBoard on={loaded} />;
  const named = board.period;
  let title = isDay(named) ? format.day(named, "long") : t.board.periods["all-time"];
  if (isWeek(named)) title = t.board.week(Number(named.slice(6)), named.slice(0, 4));
  const rows = board.entries.map((one) => ({ ...one, name: nameOf(one) }));
  return <Ranks {...{ title, rows }} detail={t.board.players(board.total)} />;
}

export function ClubBoard({ clubKey, period }: OfClub): JSX.Element {
  const loaded = usePolled(() => clubBoard(clubKey, period, true), clubKey + period, FRAME_MS);
  const board = loaded.value;
  if (typeof board !== "object") return <NoBoard on={loaded} />;
  const rows = board.entries.map((one) => ({ ...one, name: nicknameOf(one) }));
  return <Ranks title={verbatim(board.club_name)} detail={titleOf(board)} rows={rows} />;
}

export function Wall({ clubKey, period }: OfClub): JSX.Element {
  const load = () => clubBoard(clubKey, period, window !== top);
  const loaded = usePolled(load, clubKey + period, WALL_MS);
  const board = loaded.value;
  useWakeLock(true);
  if (typeof board !== "object") return <NoBoard on={loaded} />;
  return (
    <main id="projector" class="felt party wall">
      <header>
        <div class="titles">
          <h1>{verbatim(board.club_name)}</h1>
        </div>
      </header>
      <section class="scene">
        <ClassList board={board} />
      </section>
      <div class="notices">
        <Trouble />
      </div>
    </main>
  );
}

function NoBoard({ on }: { on: Loaded<object | Refusal> }): JSX.Element {
  if (typeof on.value === "string") return <Poster line={words.refusals[on.value]} />;
  return (
    <main class="framed framed-board">
      <Waiting on={on} />
    </main>
  );
}

interface RanksProps {
  title: string;
  detail: string;
  rows: { rank: number; name: string; points: number }[];
}

function Ranks({ title, detail, rows }: RanksProps): JSX.Element {
  return (
    <main class="framed framed-board">
      <header class="felt">
        <Wordmark />
        <div>
          <h1>{title}</h1>
          <p>{detail}</p>
        </div>
      </header>
      <Trouble />
      {!rows.length && <p class="quiet">{t.board.empty}</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <ol id="ranks" aria-label={t.board.title} tabIndex={0}>
        {rows.map(({ rank, name, points }, place) => (
          <li key={place} data-rank={rank} data-points={points}>
            <span>{format.number(rank)}</span>
            <p>{name}</p>
            <b>{format.number(points)}</b>
          </li>
        ))}
      </ol>
      <ToTheDaily primary />
    </main>
  );
}
