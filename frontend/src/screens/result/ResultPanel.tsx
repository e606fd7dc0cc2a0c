/** The frame of what lies over the table once a match has ended, alone or among friends. */

import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../../art/Icon";
import type { Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import { lastOf } from "../../platform/lists";
import { useKeys } from "../../table/input";
import { Showdown } from "../../table/Showdown";
import { Trouble } from "../../widgets/Waiting";
import { Banner } from "./Banner";
import "./result.css";

interface Props {
  table: Snapshot;
  ending: "won" | "lost" | "unfinished";
  title: string;
  actions: ComponentChildren;
  children: ComponentChildren;
}

export function ResultPanel({ table, ending, title, actions, children }: Props): JSX.Element {
  const { score } = table;
  useKeys({ space: () => {} }); // A late grab must not scroll the result away.
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section id="result" class="panel result" data-ending={ending} tabIndex={0}>
      <div class="result-main">
        <Banner table={table} title={title} won={ending === "won"} />
        <div class="stack result-body">
          {!score?.recorded && (
            <p class="notice" role="status">
              {score?.saved ? t.result.pending : t.result.saving}
            </p>
          )}
          <Trouble />
          {children}
        </div>
      </div>
      <div class="stack result-actions">{actions}</div>
    </section>
  );
}

/** The arithmetic, folded away. It ends with the last deal's hands and times. */
export function Breakdown(props: { table: Snapshot; children?: ComponentChildren }): JSX.Element {
  const lastDeal = lastOf(props.table.results);
  return (
    <details class="breakdown">
      <summary data-action="breakdown">
        {t.result.breakdown}
        <Icon name="next" />
      </summary>
      <div class="stack">
        {props.children}
        {lastDeal && <h3>{t.result.lastDeal}</h3>}
        {lastDeal && <Showdown table={props.table} result={lastDeal} />}
      </div>
    </details>
  );
}
