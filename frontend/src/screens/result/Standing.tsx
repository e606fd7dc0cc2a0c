/** Where the player's Daily stands: its rank, the day's spread, and its neighbours on the board. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Board, Distribution, Entry } from "../../api/shapes";
import { format } from "../../language";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import { BoardRows } from "../../widgets/figures/Figures";

const BAR_POINTS = 250;

export interface Standing {
  board: Board;
  spread: Distribution;
  mine: Entry;
}

/** Null for someone who is not on that board. */
export async function standingOf(day: string, me: string): Promise<Standing | null> {
  const [board, spread] = await Promise.all([
    scores.board(day, { around: me, limit: 5 }),
    scores.distribution(day),
  ]);
  const mine = board.entries.find((entry) => entry.player_id === me);
  return mine ? { board, spread, mine } : null;
}

export function Rank({ board, mine, armed }: Standing & { armed: boolean }): JSX.Element {
  return (
    <a id="rank" class="link" href={`#/leaderboard/${board.period}/me`} inert={!armed}>
      {t.result.rank(format.number(mine.rank), format.number(board.total))}
    </a>
  );
}

export function Neighbours({ board, spread, mine }: Standing): JSX.Element {
  const percent = Math.floor(
    (100 * playersBetween(spread, 0, mine.points)) / Math.max(1, spread.total),
  );
  return (
    <div id="standing" class="stack">
      {percent > 0 && <h3>{t.result.ahead(percent)}</h3>}
      {spread.total > 1 && <Histogram spread={spread} points={mine.points} />}
      <BoardRows entries={board.entries} me={mine.player_id} />
      <a class="link" href={`#/leaderboard/${board.period}/me`}>
        {t.board.whole}
      </a>
    </div>
  );
}

function playersBetween({ buckets }: Distribution, from: number, below: number): number {
  const within = buckets.filter(({ points }) => points >= from && points < below);
  return within.reduce((sum, { players }) => sum + players, 0);
}

function Histogram({ spread, points }: { spread: Distribution; points: number }): JSX.Element {
  const bars = Array.from({ length: figures.bestPoints / BAR_POINTS + 1 }, (_, bar) =>
    playersBetween(spread, bar * BAR_POINTS, (bar + 1) * BAR_POINTS),
  );
  const tallest = Math.max(...bars);
  return (
    <svg class="histogram" viewBox="0 0 288 72" role="img" aria-label={t.result.spread}>
      {bars.map((players, bar) => {
        const height = 2 + (54 * players) / tallest;
        const mine = bar === Math.floor(points / BAR_POINTS) || undefined;
        return (
          <g key={bar} transform={`translate(${bar * 24} 0)`}>
            <rect x="2" y={58 - height} width="20" height={height} rx="2" data-me={mine} />
            {bar % 4 === 0 && (
              <text x="2" y="70">
                {format.number(bar * BAR_POINTS)}
              </text>
            )}
          </g>
        );
      })}
    </svg>
  );
}
