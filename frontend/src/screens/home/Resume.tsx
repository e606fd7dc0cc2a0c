/** The ways back into matches that were left unfinished. */

import type { JSX } from "preact";
import { format, t } from "../../language";
import { gameNameOf, titled } from "../../match/games";
import { speedNameOf } from "../../match/starting";
import type { Unfinished } from "../../match/unfinished";

/** Empty until the server has described it. */
function describe({ day, game, speed, challengeOf, startedAt }: Unfinished): string {
  if (!startedAt) return "";
  const at = format.localTime(new Date(Number(startedAt.seconds) * 1000));
  if (day) return `${t.start.daily} · ${format.day(day, "short")} · ${at}`;
  const kind = challengeOf ? t.challenge.title : t.start.practice;
  return titled(gameNameOf(game), `${kind} · ${t.speeds[speedNameOf(speed)]} · ${at}`);
}

interface Props {
  matches: Unfinished[];
  primary: boolean;
}

export function Resume({ matches: [latest, ...older], primary }: Props): JSX.Element | null {
  if (!latest) return null;
  const oldest = older.pop();
  const link = (match: Unfinished, action: string, label: string, look: string): JSX.Element => (
    <a key={match.matchId} class={look} data-action={action} href={`#/match/${match.matchId}`}>
      {label}
      <small>{describe(match) || "\u00a0"}</small>
    </a>
  );
  return (
    <>
      {link(latest, "resume", t.start.resume, primary ? "button primary" : "button")}
      {oldest && link(oldest, "resume-older", t.start.resumeOlder, "button minor")}
      {older.length > 0 && (
        <details>
          <summary class="link">{t.start.moreUnfinished(older.length)}</summary>
          <div class="stack">
            {older.map((match) => link(match, "resume-other", t.table.resume, "button minor"))}
          </div>
        </details>
      )}
    </>
  );
}
