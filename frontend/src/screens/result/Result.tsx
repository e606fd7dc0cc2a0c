/** What lies over the table once a match has ended. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Result as Recorded } from "../../api/shapes";
import { DealStrip } from "../../coach/DealStrip";
import { TipCard } from "../../coach/TipCard";
import { WayUp } from "../../coach/WayUp";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import type { Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import { familiarNameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { gameNameOf } from "../../match/games";
import { viewerOf } from "../../match/table-state";
import { isBoardOpen, type Today, useToday } from "../../match/today";
import { useArmed } from "../../platform/hooks";
import { lastOf } from "../../platform/lists";
import { linkTo } from "../../platform/router";
import { coach } from "../../platform/settings";
import { seatName } from "../../table/positions";
import { Showdown } from "../../table/Showdown";
import { type Tile, Tiles } from "../../widgets/figures/Figures";
import { Marks, marksAsText } from "../../widgets/figures/Marks";
import { SideBySide } from "../../widgets/figures/SideBySide";
import { DailyButton, NewGameRow, PastDailyButton, StartFault } from "../../widgets/Starters";
import { Share } from "../../widgets/sharing/Share";
import { Waiting } from "../../widgets/Waiting";
import { ClubPlaces } from "./ClubPlaces";
import { Lines, Total } from "./Points";
import { ResultPanel } from "./ResultPanel";
import { Neighbours, standingOf } from "./Standing";

const STREAK_WORTH_KEEPING = 3;

/** What the score service has on the match, once it is recorded. */
async function recordOf({ matchId, challengeOf }: Snapshot) {
  const me = await scores.me();
  const [result, own, rival, first] = await Promise.all([
    scores.result(matchId, me.player_id),
    scores.ownResult(matchId),
    challengeOf ? scores.soloResult(challengeOf) : undefined,
    challengeOf ? scores.firstAnswer(challengeOf) : undefined,
  ]);
  return { me, result, own, rival, counted: first ?? result };
}

export function Result({ table }: { table: Snapshot }): JSX.Element {
  const armed = useArmed();
  const { saved = false, recorded = false } = table.score ?? {};
  const today = useToday(saved).value;
  const player = useLoaded(scores.me).value;
  const loaded = useLoaded(async () => (recorded ? recordOf(table) : null), recorded);
  const { me, result, own, rival, counted } = loaded.value ?? {};
  const rankedDay = result?.ranked ? result.day : null;
  const standing = useLoaded(
    async () => (me && rankedDay ? standingOf(rankedDay, me.player_id) : null),
    rankedDay ?? "",
  ).value;

  const viewer = viewerOf(table);
  const ending =
    table.winner === viewer ? "won" : table.seats[viewer]?.lives ? "unfinished" : "lost";
  const game = gameNameOf(table.game);
  const lastDeal = lastOf(table.results);
  const first = lastDeal?.grabs[0];
  const isCoached = coach.value === "on";
  const spent = today?.attempt === Attempt.SPENT;
  const pastDay = table.day && today && !isBoardOpen(table.day, today) ? table.day : undefined;
  const isLaterTry = Boolean(counted && counted.match_id !== table.matchId);
  const streak = me?.current_streak ?? 0;

  const actions = (
    <>
      <StartFault />
      <NewGameRow game={game} primary={spent || table.ranked} disabled={!armed} />
      <DailyButton
        today={today}
        player={player && familiarNameOf(player)}
        again={pastDay}
        primary={!spent && !table.ranked}
        disabled={!armed}
      />
    </>
  );
  return (
    <ResultPanel ending={ending} title={t.result[ending]} score={table.score} actions={actions}>
      {ending === "lost" && first && !isCoached && (
        <p class="quiet">{t[game].howLost(seatName(table, first.seat))}</p>
      )}
      {table.day && !table.ranked && (
        <p id="unranked" class="notice">
          {t.result.unranked}
        </p>
      )}
      {recorded && !me && <Waiting on={loaded} />}
      {me && table.challengeOf && (
        <SideBySide
          results={[rival, counted && { ...me, ...counted }]}
          me={me.player_id}
          laterTry={isLaterTry}
        />
      )}
      {me && !result && <p class="notice">{t.result.notRecorded}</p>}
      {result && <Total result={result} own={own} standing={standing} />}
      {(result?.held || result?.voided) && (
        <p id="off-board" class="notice">
          {result.held ? t.result.held : t.result.voided}{" "}
          <a class="link" href="#/privacy">
            {t.result.appeal}
          </a>
        </p>
      )}
      <div class="stack" inert={!armed}>
        {me && rankedDay && <ClubPlaces me={me} day={rankedDay} />}
        {isCoached && <TipCard table={table} offersDrill />}
        {isCoached ? <DealStrip table={table} /> : result && <Marks result={result} />}
        {result && <Share text={shareText(result, own?.par?.points)} copyLabel={t.result.copy} />}
        {isCoached && me && result && <WayUp me={me.player_id} matchId={table.matchId} />}
        {result && <Lines result={result} />}
        <Tiles
          tiles={[
            ...timeTile(t.result.passTime, own?.pass_ms),
            ...timeTile(t.result.reactionTime, own?.reaction_ms),
            ...(table.day && me ? [[t.result.streak, format.number(streak)] satisfies Tile] : []),
          ]}
        />
        {saved && <ToShare table={table} today={today} />}
        {pastDay && !spent && <PastDailyButton day={pastDay} action="again" />}
        {standing && <Neighbours {...standing} />}
        {table.ranked && streak >= STREAK_WORTH_KEEPING && (
          <a class="link" href="#/settings/transfer">
            {t.result.keepStreak}
          </a>
        )}
        {lastDeal && <h3>{t.result.lastDeal}</h3>}
        {lastDeal && <Showdown table={table} result={lastDeal} />}
      </div>
    </ResultPanel>
  );
}

function ToShare({ table, today }: { table: Snapshot; today?: Today }): JSX.Element | null {
  // The statistics screen links to a Daily's replay once that has opened.
  if (table.day && (!today || isBoardOpen(table.day, today))) return null;
  return (
    <div class="row">
      <a class="button" data-action="replay" href={`#/replay/${table.matchId}`}>
        {t.replay.watch}
      </a>
      {!table.day && (
        <a class="button" data-action="challenge" href={`#/challenge/${table.matchId}`}>
          {table.challengeOf ? t.challenge.sendBack : t.challenge.make}
        </a>
      )}
    </div>
  );
}

/** No tile at all if there is nothing to go by. */
function timeTile(label: string, ms?: number | null): Tile[] {
  return typeof ms === "number" ? [[label, format.seconds(ms)]] : [];
}

/** It names no card, so it spoils nothing for someone who has yet to play. */
function shareText(result: Recorded, par?: number): string {
  const daily = `${t.start.daily} ${result.day}${result.ranked ? "" : ` (${t.start.unranked})`}`;
  const kind = result.day ? daily : `${t.start.practice} (${t.speeds[result.speed]})`;
  const points = t.result.summary(format.number(result.points), result.won);
  const summary = par === undefined ? points : `${points} · ${t.par.labelled(format.number(par))}`;
  return [`${t.games[result.game]} · ${kind}`, marksAsText(result), summary, linkTo()].join("\n");
}
