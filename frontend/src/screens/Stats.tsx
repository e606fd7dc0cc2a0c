import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Me, type Result, scores } from "../api/scores";
import { Icon } from "../art/Icon";
import { format, nameOf, t } from "../language";
import figures from "../language/figures.json";
import { boardClosesAt, isBoardOpen, type Today, useToday } from "../match/starting";
import { useLoaded } from "../platform/hooks";
import { Tiles } from "../widgets/Figures";
import { Page } from "../widgets/Page";
import { Waiting } from "../widgets/Waiting";

const PAGE_SIZE = 20;
const REPLAY_MS = figures.replayDays * 86_400_000;

export function Stats(): JSX.Element {
  const loaded = useLoaded(scores.me);
  return (
    <Page title={t.stats.title}>
      {loaded.value ? <Record me={loaded.value} /> : <Waiting on={loaded} />}
    </Page>
  );
}

function Record({ me }: { me: Me }): JSX.Element {
  const today = useToday().value;
  const tiles: [string, number][] = [
    [t.stats.streak, me.current_streak],
    [t.stats.longest, me.longest_streak],
    [t.stats.dailies, me.dailies_played],
    [t.stats.played, me.matches_played],
    [t.stats.won, me.matches_won],
    [t.stats.best, me.best_points],
  ];
  return (
    <>
      <h2>
        <bdi>{nameOf(me)}</bdi>
      </h2>
      <Tiles tiles={tiles.map(([label, figure]) => [label, format.number(figure)])} />
      {me.hidden ? (
        <p class="notice">{t.settings.hidden}</p>
      ) : (
        <section>
          <h2 class="list-title">{t.stats.history}</h2>
          {me.matches_played ? (
            <History id={me.player_id} today={today} />
          ) : (
            <p class="quiet">{t.stats.none}</p>
          )}
        </section>
      )}
    </>
  );
}

/** One page of matches, and then on request the next. */
function History({
  id,
  today,
  cursor,
}: {
  id: string;
  today?: Today;
  cursor?: string;
}): JSX.Element {
  const loaded = useLoaded(() => scores.history(id, { cursor, limit: PAGE_SIZE }));
  const [more, setMore] = useState(false);
  if (!loaded.value) return <Waiting on={loaded} />;
  const { results, next_cursor: next } = loaded.value;
  return (
    <>
      <ul class="lines-list">
        {results.map((result) => (
          <Row key={result.match_id} result={result} today={today} />
        ))}
      </ul>
      {next && more && <History id={id} today={today} cursor={next} />}
      {next && !more && (
        <button type="button" class="button" onClick={() => setMore(true)}>
          {t.stats.more}
        </button>
      )}
    </>
  );
}

function Row({ result, today }: { result: Result; today?: Today }): JSX.Element {
  const { day, started_at: startedAt } = result;
  const opensAt = day && today && isBoardOpen(day, today) && boardClosesAt(day);
  const isKept = Date.now() - Date.parse(startedAt) < REPLAY_MS;
  return (
    <li>
      <span>
        {kindOf(result)}
        <br />
        <span class="quiet">
          {opensAt ? t.replay.opensAt(format.localTime(opensAt)) : format.localDay(startedAt)}
        </span>
      </span>
      <b>{t.result.summary(format.number(result.points), result.won)}</b>
      {opensAt ? (
        <span class="round">
          <Icon name="lock" />
        </span>
      ) : (
        isKept && (
          <a class="round" href={`#/replay/${result.match_id}`} aria-label={t.replay.watch}>
            <Icon name="play" />
          </a>
        )
      )}
    </li>
  );
}

function kindOf({ mode, day, ranked, speed }: Result): string {
  if (mode === "friends") return t.party.withFriends;
  if (!day) return `${t.start.practice} · ${t.speeds[speed]}`;
  return ranked ? t.start.daily : `${t.start.daily} · ${t.start.unranked}`;
}
