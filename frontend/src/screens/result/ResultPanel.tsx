/** The frame of what lies over the table once a match has ended, alone or among friends. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Score } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import { useKeys } from "../../table/input";
import { Trouble } from "../../widgets/Waiting";
import "./result.css";

interface Props {
  ending: "won" | "lost" | "unfinished";
  title: string;
  score?: Score;
  actions: ComponentChildren;
  children: ComponentChildren;
}

export function ResultPanel({ ending, title, score, actions, children }: Props): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  useKeys({ space: () => {} }); // A late grab must not scroll the result away.
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section id="result" class="panel result" data-ending={ending} tabIndex={0}>
      <div class="stack result-body">
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        {!score?.recorded && (
          <p class="notice" role="status">
            {score?.saved ? t.result.pending : t.result.saving}
          </p>
        )}
        <Trouble />
        {children}
      </div>
      <div class="stack result-actions">{actions}</div>
    </section>
  );
}
