import type { JSX } from "preact";
import type { NamedResult } from "../../api/shapes";
import { format } from "../../language";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { Marks } from "./Marks";
import "./figures.css";

interface Props {
  /** A score to beat, and an answer to it. One is missing if its player has deleted their data. */
  results: [NamedResult | undefined, NamedResult | undefined];
  me?: string;
  /** Whether the screen is about a later try than the answer shown, which is the first. */
  laterTry?: boolean;
}

/** Two solo matches on the same deals, and which did better. */
export function SideBySide({ results, me, laterTry }: Props): JSX.Element {
  const [first, second] = results;
  // A result that is off the boards is one that the other player never sees.
  const counts = results.every((one) => one && !one.held && !one.voided);
  const lead = counts && first && second ? first.points - second.points : undefined;
  const ahead = lead ? (lead > 0 ? first : second) : undefined;
  const verdict = !ahead
    ? t.challenge.tie
    : ahead.player_id === me
      ? t.challenge.youWin
      : t.challenge.wins(nameOf(ahead));
  return (
    <>
      {lead !== undefined && <p id="verdict">{verdict}</p>}
      <dl id="side-by-side">
        {results.map((result, side) => (
          <div key={side} data-ahead={(ahead && result === ahead) || undefined}>
            <dt>
              <bdi>
                {!result
                  ? t.challenge.unknown
                  : result.player_id === me
                    ? t.seats.south
                    : nameOf(result)}
              </bdi>
            </dt>
            <dd data-points={result?.points}>{result ? format.number(result.points) : "–"}</dd>
            <dd>{result && <Marks result={result} />}</dd>
          </div>
        ))}
      </dl>
      {laterTry && (
        <p id="later-try" class="notice">
          {t.challenge.laterTry}
        </p>
      )}
    </>
  );
}
