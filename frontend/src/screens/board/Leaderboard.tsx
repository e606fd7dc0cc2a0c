import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Board, Named } from "../../api/shapes";
import figures from "../../language/figures.json";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import type { ScreenProps } from "../../platform/router";
import { friends } from "../../players/friends";
import { BoardRows } from "../../widgets/figures/Figures";
import { Page } from "../../widgets/Page";
import { Tabs } from "../../widgets/Tabs";
import { Waiting } from "../../widgets/Waiting";
import { Absence } from "./Absence";
import { BeFirst, Par } from "./DayFacts";
import { FriendList } from "./Friend";
import { PeriodTitle } from "./PeriodTitle";

const PAGE_SIZE = 25;
const CURRENT = { day: "today", week: "this-week", "all-time": "all-time" };

type Kind = keyof typeof CURRENT;

interface Shown {
  board: Board;
  /** In the friends view. */
  group?: Named[];
  when: "past" | "now" | "future";
}

const kindOf = (period: string): Kind =>
  period === "all-time" ? period : /w/i.test(period) ? "week" : "day";

async function load(period: string, view: string, cursor?: string): Promise<Shown> {
  const [me, group] = await Promise.all([
    view === "top" ? undefined : scores.me(),
    view === "friends" ? friends() : undefined,
  ]);
  const query = group
    ? { players: [me, ...group].map((one) => one?.player_id).join(), limit: figures.groupSize }
    : { around: me?.player_id, cursor, limit: PAGE_SIZE };
  const board = await scores.board(period, query);
  const current = CURRENT[kindOf(period)];
  if (board.closed || period === current)
    return { board, group, when: board.closed ? "past" : "now" };
  const now = (await scores.board(current, { limit: 1 })).period;
  return {
    board,
    group,
    when: board.period < now ? "past" : board.period > now ? "future" : "now",
  };
}

function showOwnRow(): void {
  document.querySelector(".board [data-me]")?.scrollIntoView({ block: "center" });
}

/** Its address is `leaderboard/PERIOD/VIEW/CURSOR`, so every page of it can be linked to. */
export function Leaderboard({ path }: ScreenProps): JSX.Element {
  const [period = "today", view = "top", cursor] = path;
  const player = useLoaded(scores.me).value;
  const me = player?.player_id;
  const loaded = useLoaded(() => load(period, view, cursor), path.join());
  const { board, group, when } = loaded.value ?? {};
  const isUnplayed = when === "now" && board?.total === 0;
  const seeksMe = view === "me" && !cursor;
  useLayoutEffect(() => void (seeksMe && showOwnRow()), [board, me]);

  const address = (to: string, toView = view): string => `#/leaderboard/${to}/${toView}`;
  const more = (label: string, to?: string | null): JSX.Element | null =>
    board && to ? (
      <a class="button" href={`${address(board.period)}/${to}`} onClick={() => scrollTo(0, 0)}>
        {label}
      </a>
    ) : null;
  const isListed = (id: string): boolean =>
    Boolean(board?.entries.some((one) => one.player_id === id));

  return (
    <Page title={t.board.title}>
      <div class="filters">
        <Tabs
          name={t.board.period}
          labels={t.board.periods}
          at={kindOf(period)}
          href={(to) => address(CURRENT[to])}
        />
        <Tabs
          name={t.board.view}
          labels={t.board.views}
          at={view}
          href={(to) => address(period, to)}
          onPress={(to) => to === "me" && seeksMe && showOwnRow()}
        />
      </div>
      {!board ? (
        <Waiting on={loaded} />
      ) : when === "future" ? (
        <p class="notice refusal" role="alert" data-refusal="future">
          {t.board.future}
        </p>
      ) : (
        <>
          <PeriodTitle board={board} isPast={when === "past"} address={address} />
          {seeksMe && player && !isListed(player.player_id) && (
            <Absence me={player} board={board} />
          )}
          {isUnplayed ? (
            <BeFirst board={board} me={player} refresh={loaded.refresh} />
          ) : (
            <Par board={board} />
          )}
          {more(t.board.up, board.previous_cursor)}
          {board.entries.length > 0 && <BoardRows entries={board.entries} me={me} />}
          {!isUnplayed && !board.entries.length && !group?.length && (
            <p class="waiting quiet">{t.board.empty}</p>
          )}
          {more(t.board.down, board.next_cursor)}
          <NotPlayed
            friends={group?.filter((one) => !isListed(one.player_id))}
            closed={board.closed}
          />
        </>
      )}
      {group && me && <FriendList me={me} friends={group} onChange={loaded.refresh} />}
    </Page>
  );
}

function NotPlayed({
  friends,
  closed,
}: {
  friends?: Named[];
  closed: boolean;
}): JSX.Element | null {
  if (!friends?.length) return null;
  return (
    <section id="not-played">
      <h2 class="list-title">{closed ? t.friends.didNotPlay : t.friends.notPlayed}</h2>
      <ul class="lines-list">
        {friends.map((friend) => (
          <li key={friend.player_id}>{nameOf(friend)}</li>
        ))}
      </ul>
    </section>
  );
}
