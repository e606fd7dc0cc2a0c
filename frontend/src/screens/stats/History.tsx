/** The player's matches, the latest first. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Answered, Result } from "../../api/shapes";
import { Icon } from "../../art/Icon";
import { format } from "../../language";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { titled } from "../../match/games";
import { boardClosesAt, isBoardOpen, isKept, type Today, useToday } from "../../match/today";
import { Waiting } from "../../widgets/Waiting";

const PAGE_SIZE = 20;

/** The cursors of the pages that were asked for, which are there again for whoever comes back. */
const opened = new Set<string>();

interface Context {
  today?: Today;
  answered?: Answered[];
}

export function History({ id }: { id: string }): JSX.Element {
  return (
    <FromCursor
      id={id}
      today={useToday().value}
      answered={useLoaded(scores.answeredChallenges).value}
    />
  );
}

/** One page of matches, and then on request the next. */
function FromCursor({
  id,
  cursor,
  ...context
}: Context & { id: string; cursor?: string }): JSX.Element {
  const loaded = useLoaded(() => scores.history(id, { cursor, limit: PAGE_SIZE }));
  const [, countOpened] = useState(opened.size);
  if (!loaded.value) return <Waiting on={loaded} />;
  const { results, next_cursor: next } = loaded.value;
  const more = next && opened.has(next);
  return (
    <>
      <ul class="lines-list">
        {results.map((result) => (
          <Row key={result.match_id} result={result} {...context} />
        ))}
      </ul>
      {more && <FromCursor id={id} {...context} cursor={next} />}
      {next && !more && (
        <button type="button" class="button" onClick={() => countOpened(opened.add(next).size)}>
          {t.stats.more}
        </button>
      )}
    </>
  );
}

function Row({ result, today, answered }: Context & { result: Result }): JSX.Element {
  const { match_id: id, day, started_at: startedAt } = result;
  const opensAt = day && today && isBoardOpen(day, today) && boardClosesAt(day);
  const answers = answered?.find((one) => one.match_id === id)?.answers;
  const kept = isKept(startedAt, today);
  const date = day ? format.day(day, "medium") : format.localDay(startedAt);
  const Title = kept ? "a" : "span";
  return (
    <li>
      <span>
        <Title
          class="row-title"
          href={kept ? `#/match/${id}` : undefined}
          data-action={kept ? "result" : undefined}
        >
          <span>{titled(result.game, kindOf(result))}</span>
          <span class="quiet">{opensAt ? t.replay.opensAt(format.localTime(opensAt)) : date}</span>
        </Title>
        {answers && (
          <a class="link" href={`#/challenge/${id}`}>
            {`${t.challenge.title} · ${t.challenge.answers(answers)}`}
          </a>
        )}
      </span>
      <span class="outcome">
        {result.won && <Icon name="trophy" />}
        {result.won && <span class="unseen">{t.result.feats.match_won}</span>}
        <b>{t.result.summary(format.number(result.points), false)}</b>
        {kept && !opensAt ? (
          <a class="round" data-action="replay" href={`#/replay/${id}`} aria-label={t.replay.watch}>
            <Icon name="play" />
          </a>
        ) : (
          <span class="round">{opensAt && <Icon name="lock" />}</span>
        )}
      </span>
    </li>
  );
}

function kindOf({ mode, day, ranked, held, voided, speed }: Result): string {
  if (mode === "friends") return t.party.withFriends;
  if (!day) return `${t.start.practice} · ${t.speeds[speed]}`;
  if (held || voided) return `${t.start.daily} · ${t.result.offBoard}`;
  return ranked ? t.start.daily : `${t.start.daily} · ${t.start.unranked}`;
}
