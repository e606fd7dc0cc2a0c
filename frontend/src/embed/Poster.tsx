import type { ComponentChildren, JSX } from "preact";
import { Emblem } from "../art/Emblem";
import { Wordmark } from "../art/Wordmark";
import { words } from "../language/embed";

/** A frame has no Daily of its own, since each load would be a new player with a new try. */
export function ToTheDaily({ primary }: { primary?: boolean }): JSX.Element {
  return (
    <a
      class={primary ? "button primary" : "button"}
      data-action="to-the-daily"
      href="./#/daily"
      target="_blank"
      rel="noopener"
    >
      {words.daily}
      <small>{words.dailyHint}</small>
    </a>
  );
}

/** Its heading takes no focus, which would scroll the other site's page to the frame. */
export function Poster({
  line,
  children,
}: {
  line?: string;
  children?: ComponentChildren;
}): JSX.Element {
  const name = (
    <>
      <h1 class="unseen">Spoons</h1>
      <Wordmark />
    </>
  );
  return (
    <main class="felt framed framed-poster">
      <Emblem {...{ name, line }} />
      <div class="stack">
        {children}
        <ToTheDaily />
      </div>
    </main>
  );
}
