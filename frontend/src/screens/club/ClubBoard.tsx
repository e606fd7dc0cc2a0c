/** A club's board, with what a member can do from it: play, join a table, or take the figures. */

import type { ComponentChildren, JSX } from "preact";
import type { ClubBoard as Board, InClubProps } from "../../api/clubs";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import { format } from "../../language";
import { hoursOf } from "../../language/board-hours";
import { words } from "../../language/club";
import { nicknameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { starting, startTable } from "../../match/starting";
import { useToday } from "../../match/today";
import { addDays, isWeek, weekOf } from "../../platform/dates";
import { hasPlayed } from "../../platform/settings";
import { BoardRows } from "../../widgets/figures/Figures";
import { Stepper } from "../../widgets/Page";
import { DailyButton, StartFault } from "../../widgets/Starters";
import { Tabs } from "../../widgets/Tabs";
import { Waiting } from "../../widgets/Waiting";
import { BoardTools } from "./BoardTools";
import { useBoard } from "./in-club";
import { titleOf } from "./words";

interface Props extends InClubProps {
  period: string;
  /** Shown above the Daily's board. */
  children: ComponentChildren;
}

export function ClubBoard({ period, children, ...props }: Props): JSX.Element {
  const { club, own } = props;
  const today = useToday().value;
  const loaded = useBoard(club.id, period);
  const board = loaded.value;
  const address = (to: string): string => `#/club/${club.code}/board/${to}`;
  const shown = typeof board === "object" ? board : undefined;
  const mayPlay = today && today.attempt !== Attempt.SPENT;
  const isNew = hasPlayed.value === "no";
  return (
    <>
      <Tables {...props} />
      {mayPlay && (
        <div class="row">
          {isNew && (
            <a class="button" data-action="learn" href="#/learn">
              {t.start.learn}
              <small>{t.start.learnHint}</small>
            </a>
          )}
          <DailyButton today={today} player={nicknameOf(own)} primary />
        </div>
      )}
      <div class="row">
        <button
          type="button"
          class="button"
          data-action="new-table"
          disabled={starting.value === "waiting"}
          onClick={() => startTable(club.id)}
        >
          {words.startTable}
        </button>
        <a class="button" data-action="projector" href={`#/club/${club.code}/projector/${period}`}>
          {words.projector}
        </a>
      </div>
      <StartFault />
      {children}
      <div class="four-tabs">
        <Tabs name={t.board.period} labels={words.periods} at={period} href={address} />
      </div>
      {!board && <Waiting on={loaded} />}
      {typeof board === "string" && (
        <p class="notice refusal" role="alert" data-refusal={board}>
          {words.refusals[board]}
        </p>
      )}
      {shown && (
        <>
          <Title board={shown} today={today?.day} address={address} />
          {shown.par && (
            <p id="par" data-points={shown.par.points}>
              <b>{t.par.labelled(format.number(shown.par.points))}</b>
              {shown.par.days > 1 && <span class="quiet">{words.parOver(shown.par.days)}</span>}
            </p>
          )}
          {shown.total ? (
            <BoardRows entries={shown.entries} me={own.player_id} />
          ) : (
            <p class="waiting quiet">{t.board.empty}</p>
          )}
          <NotPlayed board={shown} />
        </>
      )}
      <BoardTools key={period} club={club} period={period} board={shown} />
    </>
  );
}

function Tables({ club }: InClubProps): JSX.Element {
  const offers = new Map(club.members.map((member) => [member.table, member]));
  return (
    <>
      {[...offers].map(
        ([table, host]) =>
          table && (
            <a
              key={table}
              class="button primary"
              data-action="join-table"
              href={`#/table/${table}`}
            >
              <span>{words.joinTable(nicknameOf(host))}</span>
            </a>
          ),
      )}
    </>
  );
}

interface TitleProps {
  board: Board;
  today?: string;
  address(period: string): string;
}

/** A day, a week and a month each have one before and one after. */
function Title({ board, today = "", address }: TitleProps): JSX.Element {
  const { period, first_day: first, last_day: last } = board;
  const steps = first && last && !period.includes("..");
  const around = (day: string): string =>
    address(isWeek(period) ? weekOf(day) : day.slice(0, period.length));
  return (
    <div class="board-title">
      <Stepper
        title={titleOf(board)}
        back={[t.board.earlier, steps ? around(addDays(first, -1)) : false]}
        forward={[t.board.later, steps && last < today ? around(addDays(last, 1)) : false]}
      />
      {first && last && <p class="hours quiet">{hoursOf(first, last)}</p>}
    </div>
  );
}

function NotPlayed({ board }: { board: Board }): JSX.Element | null {
  if (!board.not_played.length) return null;
  return (
    <section id="not-played">
      <h2 class="list-title">{board.closed ? t.friends.didNotPlay : t.friends.notPlayed}</h2>
      <ul class="nicknames">
        {board.not_played.map((member) => (
          <li key={member.player_id}>{nicknameOf(member)}</li>
        ))}
      </ul>
    </section>
  );
}
