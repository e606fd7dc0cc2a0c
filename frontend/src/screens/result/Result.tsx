/** What lies over the table once a match has ended. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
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
import { coach } from "../../platform/settings";
import { seatName } from "../../table/positions";
import { type Tile, Tiles } from "../../widgets/figures/Figures";
import { Marks } from "../../widgets/figures/Marks";
import { SideBySide } from "../../widgets/figures/SideBySide";
import {
  DailyButton,
  NewGameButton,
  PastDailyButton,
  SpeedChoice,
  StartFault,
} from "../../widgets/Starters";
import { Waiting } from "../../widgets/Waiting";
import { AgainstRival } from "./AgainstRival";
import { ClubPlaces } from "./ClubPlaces";
import { Lines, Total } from "./Points";
import { Breakdown, ResultPanel } from "./ResultPanel";
import { Neighbours, standingOf } from "./Standing";
import { useSharing } from "./share/sharing";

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
  const first = lastOf(table.results)?.grabs[0];
  const isCoached = coach.value === "on";
  const spent = today?.attempt === Attempt.SPENT;
  const pastDay = table.day && today && !isBoardOpen(table.day, today) ? table.day : undefined;
  const isLaterTry = Boolean(counted && counted.match_id !== table.matchId);
  const streak = me?.current_streak ?? 0;
  const par = own?.par?.points;

  // The one thing to press: a loss leads to another game, and a win onward.
  const onward = table.ranked ? "share" : !table.day && today && !spent ? "daily" : "new-game";
  const lead = ending === "won" ? onward : "new-game";
  const sharing = useSharing(
    me && result && { result, playerId: me.player_id, streak, par, reviews: table.reviews },
    armed,
    lead === "share",
  );
  const daily = (
    <DailyButton
      today={today}
      player={player && familiarNameOf(player)}
      again={pastDay}
      primary={lead === "daily"}
      disabled={!armed}
    />
  );
  const actions = (
    <>
      <StartFault />
      <div class="row">
        <NewGameButton game={game} primary={lead === "new-game"} disabled={!armed} />
        {sharing.button}
      </div>
      {!table.day && daily}
    </>
  );
  return (
    <ResultPanel table={table} ending={ending} title={t.result[ending]} actions={actions}>
      {ending === "lost" && first && !isCoached && (
        <p class="quiet">{t[game].howLost(seatName(table, first.seat))}</p>
      )}
      {recorded && !me && <Waiting on={loaded} />}
      {me && table.challengeOf && (
        <SideBySide
          results={[rival, counted && { ...me, ...counted }]}
          me={me.player_id}
          laterTry={isLaterTry}
        />
      )}
      {me && result && table.ranked && <AgainstRival own={{ ...me, ...result }} />}
      {me && !result && <p class="notice">{t.result.notRecorded}</p>}
      {result && <Total {...{ result, own, standing, armed }} />}
      {table.day && !table.ranked && (
        <p id="unranked" class="notice">
          {t.result.unranked}
        </p>
      )}
      {(result?.held || result?.voided) && (
        <p id="off-board" class="notice">
          {result.held ? t.result.held : t.result.voided}{" "}
          <a class="link" href="#/privacy">
            {t.result.appeal}
          </a>
        </p>
      )}
      <div class="stack" inert={!armed}>
        {isCoached && <TipCard table={table} offersDrill={ending !== "won"} />}
        {isCoached ? <DealStrip table={table} /> : result && <Marks result={result} />}
        {me && rankedDay && <ClubPlaces me={me} day={rankedDay} />}
        {isCoached && me && result && <WayUp me={me.player_id} matchId={table.matchId} />}
        <Breakdown table={table}>
          {result && <Lines result={result} />}
          {par !== undefined && <p class="quiet">{t.par.explained(format.number(par))}</p>}
          <Tiles
            tiles={[
              ...timeTile(t.result.passTime, own?.pass_ms),
              ...timeTile(t.result.reactionTime, own?.reaction_ms),
              ...(table.day && me ? [[t.result.streak, format.number(streak)] satisfies Tile] : []),
            ]}
          />
          {standing && <Neighbours {...standing} />}
        </Breakdown>
        <div class="stack extras">
          {sharing.forms}
          {saved && <ToShare table={table} today={today} />}
          <div class="row">
            <SpeedChoice />
            {table.day && daily}
          </div>
          {pastDay && !spent && <PastDailyButton day={pastDay} action="again" />}
          {table.ranked && streak >= STREAK_WORTH_KEEPING && (
            <a class="link" href="#/settings/transfer">
              {t.result.keepStreak}
            </a>
          )}
        </div>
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
