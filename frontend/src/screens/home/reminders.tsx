/** What is waiting for the player: a match to finish, a table, the lesson, an answer. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { format, t } from "../../language";
import { useLoaded } from "../../loading/loading";
import { gameNameOf, titled } from "../../match/games";
import { lastTable } from "../../match/party/last-table";
import { speedNameOf } from "../../match/speeds";
import type { Today } from "../../match/today";
import { type Unfinished, useUnfinished } from "../../match/unfinished";
import { hasPlayed } from "../../platform/settings";
import { verbatim } from "../../platform/translatable";
import { answersSeen } from "../../players/answers";

export interface Reminder {
  action: string;
  path: string;
  label: string;
  hint?: string;
  /** Whether it comes before the Daily as the thing to press. */
  leads?: boolean;
}

/** Blank until the server has described it. */
function describe({ day, game, speed, challengeOf, startedAt }: Unfinished): string {
  if (!startedAt) return "\u00a0";
  const at = format.localTime(new Date(Number(startedAt.seconds) * 1000));
  if (day) return `${t.start.daily} · ${format.day(day, "short")} · ${at}`;
  const kind = challengeOf ? t.challenge.title : t.start.practice;
  return titled(gameNameOf(game), `${kind} · ${t.speeds[speedNameOf(speed)]} · ${at}`);
}

function resuming(match: Unfinished, action: string, label: string): Reminder {
  return { action, label, path: `match/${match.matchId}`, hint: describe(match) };
}

/** The most pressing first. */
export function useReminders(today?: Today, me?: Me): Reminder[] {
  const [latest, ...older] = useUnfinished();
  const oldest = older.pop();
  const hasResults = Boolean(me?.matches_played);
  const answered = useLoaded(
    async () => (hasResults ? scores.answeredChallenges() : []),
    hasResults,
  ).value?.find((one) => !answersSeen.has(one));
  const [overnight, table] = [today?.yesterdaysMatchId, lastTable.code()];
  const isNewcomer = hasPlayed.value === "no" && !hasResults;
  // A home-screen app has storage of its own, so its first visit may be a regular's.
  const isFreshApp = isNewcomer && matchMedia("(display-mode: standalone)").matches;
  return [
    overnight && {
      action: "finish-daily",
      path: `match/${overnight}`,
      label: t.start.finishYesterday,
      leads: true,
    },
    table && {
      action: "back-to-table",
      path: `table/${table}`,
      label: t.party.back,
      hint: verbatim(format.code(table)),
    },
    latest && { ...resuming(latest, "resume", t.start.resume), leads: true },
    isNewcomer && {
      action: "learn",
      path: "learn",
      label: t.start.learn,
      hint: t.start.learnHint,
      leads: true,
    },
    isFreshApp && { action: "transfer", path: "settings/transfer", label: t.start.haveCode },
    answered && {
      action: "answers",
      path: `challenge/${answered.match_id}`,
      label: t.challenge.news,
      hint: t.challenge.answers(answered.answers),
    },
    oldest && resuming(oldest, "resume-older", t.start.resumeOlder),
    ...older.map((match) => resuming(match, "resume-other", t.table.resume)),
  ].flatMap((one) => one || []);
}

export function Reminders({ list, lead }: { list: Reminder[]; lead?: Reminder }): JSX.Element {
  return (
    <>
      {list.map((one) => (
        <a
          key={one.path}
          class={one === lead ? "button primary" : "button"}
          data-action={one.action}
          href={`#/${one.path}`}
        >
          {one.label}
          {one.hint && <small>{one.hint}</small>}
        </a>
      ))}
    </>
  );
}
