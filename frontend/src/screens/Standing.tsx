import type { JSX } from "preact";
import { type Distribution, scores } from "../api/scores";
import { format, t } from "../language";
import figures from "../language/figures.json";
import { useLoaded } from "../platform/hooks";
import { BoardRows } from "../widgets/Figures";
import { Waiting } from "../widgets/Waiting";

const BAR_POINTS = 250;

/** Where the player's Daily stands: its rank, the day's spread, and its neighbours on the board. */
export function Standing({ day, me }: { day: string; me: string }): JSX.Element | null {
  const loaded = useLoaded(() =>
    Promise.all([scores.board(day, { around: me, limit: 5 }), scores.distribution(day)]),
  );
  if (!loaded.value) return <Waiting on={loaded} />;
  const [board, spread] = loaded.value;
  const mine = board.entries.find((entry) => entry.player_id === me);
  if (!mine) return null;
  const percent = Math.floor(
    (100 * playersBetween(spread, 0, mine.points)) / Math.max(1, spread.total),
  );
  return (
    <div id="standing" class="stack">
      <div>
        <h3>{t.result.rank(format.number(mine.rank), format.number(board.total))}</h3>
        {percent > 0 && <p class="quiet">{t.result.ahead(percent)}</p>}
      </div>
      {spread.total > 1 && <Histogram spread={spread} points={mine.points} />}
      <BoardRows entries={board.entries} me={me} />
      <a class="link" href={`#/leaderboard/${day}/me`}>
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
