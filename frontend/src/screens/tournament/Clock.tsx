import type { JSX } from "preact";
import { format } from "../../language";
import type { Seen } from "../../match/tournament/feed";
import { useTimeLeft } from "../../platform/hooks";
import { waitIn } from "./news";

const HURRY_MS = 10_000;

/** What is being waited for, and the time until it. */
export function Clock({ seen }: { seen: Seen }): JSX.Element | null {
  const wait = waitIn(seen, performance.now());
  const left = useTimeLeft(wait?.until ?? 0);
  if (!wait) return null;
  return (
    <p class="countdown" data-hurry={(wait.until && left <= HURRY_MS) || undefined}>
      <span role="status">{wait.label}</span>
      {wait.until !== undefined && (
        <b role="timer" translate={false}>
          {format.clock(Math.ceil(left / 1000) * 1000)}
        </b>
      )}
    </p>
  );
}
