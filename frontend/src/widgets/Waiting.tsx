import type { JSX } from "preact";
import { t } from "../language";
import type { Loaded } from "../platform/hooks";

/** Stands in for something that is loading, or that failed to. */
export function Waiting({ on }: { on: Loaded<unknown> }): JSX.Element {
  return (
    <div class="waiting" role="status">
      <p>{on.failed ? t.loadFailed : t.loading}</p>
      {on.failed && (
        <button type="button" class="button" onClick={on.retry}>
          {t.retry}
        </button>
      )}
    </div>
  );
}
