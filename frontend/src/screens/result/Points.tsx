/** A result's points: the total and how it compares, and the sums behind it. */

import type { JSX } from "preact";
import type { OwnResult, Result } from "../../api/shapes";
import { format } from "../../language";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import { Rank, type Standing } from "./Standing";

interface Props {
  result: Result;
  own?: OwnResult;
  standing?: Standing | null;
  armed: boolean;
}

export function Total({ result, own, standing, armed }: Props): JSX.Element {
  const par = own?.par?.points;
  const bests = own?.bests.flatMap((best) => t.result.bests[best] ?? []) ?? [];
  return (
    <div
      class="total"
      data-ranked={result.ranked || undefined}
      data-none={!result.points || undefined}
    >
      <p>
        <b translate={false}>{format.number(result.points)}</b> {t.table.points}
      </p>
      {par !== undefined && <Meter points={result.points} par={par} />}
      <div class="comparisons">
        {par !== undefined && (
          <p class="against-par" data-par={par}>
            {result.points > par ? (
              <strong>{t.par.above(format.number(par))}</strong>
            ) : (
              t.par.labelled(format.number(par))
            )}
          </p>
        )}
        {standing && <Rank {...standing} armed={armed} />}
      </div>
      {bests.length > 0 && (
        <p id="bests" role="status">
          {t.result.personalBest(bests.join(", "))}
        </p>
      )}
    </div>
  );
}

/** The points as a bar, which the best possible match would fill, with a mark at par. */
function Meter({ points, par }: { points: number; par: number }): JSX.Element {
  const share = (figure: number): string => `${(100 * figure) / figures.bestPoints}%`;
  return (
    <div class="meter" aria-hidden="true" data-above={points > par || undefined}>
      <span style={{ width: share(points) }} />
      <i style={{ left: share(par) }} />
    </div>
  );
}

/** A sum that is zero says nothing, so it is left out. */
export function Lines({ result }: { result: Result }): JSX.Element | null {
  const lines = result.lines.filter(({ count }) => count);
  if (!lines.length) return null;
  return (
    <table class="lines">
      <tbody>
        {lines.map(({ feat, count, each, points }) => (
          <tr key={feat}>
            <th scope="row">
              {feat === "four_of_a_kind_grab" ? t[result.game].fours : t.result.feats[feat]}
            </th>
            <td class="quiet">{`${count} × ${each}`}</td>
            <td>{format.number(points)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
