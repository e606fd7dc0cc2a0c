import type { JSX } from "preact";
import { scores } from "../api/scores";
import { format, nameOf, t } from "../language";
import { useLoaded } from "../platform/hooks";
import { marksOf } from "./marks";
import { Waiting } from "./Waiting";
import "./figures.css";

/** Two solo matches on the same deals: a challenge, and an answer to it. */
export function SideBySide({ matchIds }: { matchIds: string[] }): JSX.Element {
  const loaded = useLoaded(() => Promise.all(matchIds.map(scores.match)), matchIds.join());
  const results = loaded.value?.map(([result]) => result);
  if (!results) return <Waiting on={loaded} />;
  const least = Math.min(...results.map((result) => result?.points ?? Number.POSITIVE_INFINITY));
  return (
    <dl id="side-by-side">
      {results.map((result, side) => (
        <div key={side} data-ahead={(result && result.points > least) || undefined}>
          <dt>
            <bdi>{result ? nameOf(result) : t.challenge.unknown}</bdi>
          </dt>
          <dd data-points={result?.points}>{result ? format.number(result.points) : "–"}</dd>
          <dd aria-hidden="true">{result && marksOf(result)}</dd>
        </div>
      ))}
    </dl>
  );
}
