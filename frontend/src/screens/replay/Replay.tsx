/** A finished match, played back with every hand face up. */

import { Code } from "@connectrpc/connect";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { readOrRefusal } from "../../api/game";
import { scores } from "../../api/scores";
import type { GetReplayResponse } from "../../generated/spoons/game/v1/replay_pb";
import { Mode } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import { nameOf, nicknameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { frameAt, scramblesOf } from "../../match/finished/replay";
import { gameNameOf, titled } from "../../match/games";
import { speedNameOf } from "../../match/speeds";
import type { ScreenProps } from "../../platform/router";
import { linkTo } from "../../platform/router";
import { plainName } from "../../table/positions";
import { Standings } from "../../widgets/figures/Standings";
import { Page } from "../../widgets/Page";
import { LinkToSend } from "../../widgets/sharing/LinkToSend";
import { Waiting } from "../../widgets/Waiting";
import { Controls, usePlayback } from "./Controls";
import { Hands } from "./Hands";
import { MomentList, momentsOf, SliderMarks } from "./Moments";
import "./replay.css";

const REFUSALS = {
  [Code.NotFound]: "gone",
  [Code.FailedPrecondition]: "unfinished",
  [Code.OutOfRange]: "secret",
} as const;
/** A jump lands this long before the first spoon goes, to show the card that did it. */
const RUN_UP_MS = 2500;

export function Replay({
  path: [matchId = ""],
  back,
}: ScreenProps & { back?: string }): JSX.Element {
  const loaded = useLoaded(
    () => readOrRefusal((game, options) => game.getReplay({ matchId }, options), REFUSALS),
    matchId,
  );
  const replay = loaded.value;
  return (
    <Page title={t.replay.title} back={back} wide>
      {!replay ? (
        <Waiting on={loaded} />
      ) : typeof replay === "string" ? (
        <p class="notice" role="alert" data-refusal={replay}>
          {t.replay.refusals[replay]}
        </p>
      ) : (
        <Showing key={matchId} matchId={matchId} replay={replay} />
      )}
    </Page>
  );
}

function Showing({ matchId, replay }: { matchId: string; replay: GetReplayResponse }): JSX.Element {
  const results = useLoaded(() => scores.match(matchId)).value;
  const playback = usePlayback(replay.lengthMs);
  const frame = frameAt(replay, playback.ms);
  const seats = replay.bots.map((bot, seat) => {
    const result = results?.find((one) => one.seat === seat);
    const nickname = replay.nicknames[seat];
    const called = result
      ? nameOf(result)
      : nickname && nicknameOf({ player_id: `${seat + 1}`, name: nickname });
    const name = called || plainName(replay.mode, replay.bots, seat);
    return { seat, name, bot, face: replay.faces[seat], lives: frame?.seats[seat]?.lives ?? 0 };
  });
  // A long replay has many steps, and this renders twenty times a second.
  const moments = useMemo(() => momentsOf(replay), [replay]);
  const marks = useMemo(() => <SliderMarks replay={replay} moments={moments} />, [moments]);
  const jump = (deal: number, at: number): void =>
    playback.seek(Math.max(replay.deals[deal - 1]?.startMs ?? 0, at - RUN_UP_MS));
  const winner = seats[replay.winner ?? -1];
  const ending = winner ? t.party.wins(winner.name) : t.replay.over;
  return (
    <>
      <p class="quiet">{titled(gameNameOf(replay.game), kindOf(replay))}</p>
      {frame && <Hands {...{ frame, seats, replay }} ending={playback.atEnd && ending} />}
      <Controls playback={playback} marks={marks} />
      <nav class="scrambles" aria-labelledby="scrambles">
        <h2 id="scrambles">{t.replay.scrambles}</h2>
        {scramblesOf(replay).map((at, deal) => (
          <button
            key={deal}
            type="button"
            class="button"
            data-scramble={deal + 1}
            aria-label={t.table.deal(deal + 1)}
            aria-current={frame?.number === deal + 1}
            onClick={() => jump(deal + 1, at)}
          >
            {deal + 1}
          </button>
        ))}
      </nav>
      {playback.atEnd && (
        <Standings
          seats={seats}
          match={replay}
          deals={replay.deals.flatMap((deal) => deal.result ?? [])}
          results={results}
        />
      )}
      <MomentList
        moments={moments}
        names={seats.map((seat) => seat.name)}
        onJump={(deal, at) => {
          jump(deal, at);
          scrollTo(0, 0);
        }}
      />
      <LinkToSend id="replay-link" link={linkTo(`replay/${matchId}`)} />
    </>
  );
}

function kindOf({ mode, day, speed }: GetReplayResponse): string {
  if (mode === Mode.DAILY) return `${t.start.daily} · ${format.day(day, "long")}`;
  if (mode === Mode.FRIENDS) return t.party.withFriends;
  if (mode === Mode.TOURNAMENT) return t.clubs.tournament;
  return `${t.start.practice} · ${t.speeds[speedNameOf(speed)]}`;
}
