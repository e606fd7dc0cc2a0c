/** A finished practice match, as its player sends it and as a friend receives it. */

import { Code } from "@connectrpc/connect";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { readOrRefusal } from "../api/game";
import { scores } from "../api/scores";
import type { NamedResult, Result } from "../api/shapes";
import { Emblem } from "../art/Emblem";
import { Snout } from "../art/Snout";
import type { GetChallengeResponse } from "../generated/spoons/game/v1/replay_pb";
import { format } from "../language";
import { nameOf } from "../language/player-names";
import { t } from "../language/screens";
import { useLoaded } from "../loading/loading";
import { gameNameOf } from "../match/games";
import { speedNameOf } from "../match/speeds";
import { startChallenge, starting } from "../match/starting";
import { useUnfinished } from "../match/unfinished";
import type { ScreenProps } from "../platform/router";
import { linkTo } from "../platform/router";
import { answersSeen } from "../players/answers";
import { BoardRows } from "../widgets/figures/Figures";
import { Marks } from "../widgets/figures/Marks";
import { SideBySide } from "../widgets/figures/SideBySide";
import { Page } from "../widgets/Page";
import { NewGameButton, SpeedChoice, StartFault } from "../widgets/Starters";
import { LinkToSend } from "../widgets/sharing/LinkToSend";
import { Waiting } from "../widgets/Waiting";

const REFUSALS = { [Code.NotFound]: "gone", [Code.FailedPrecondition]: "notPractice" } as const;

interface Scores {
  result?: NamedResult;
  /** The challenge that this match itself answered, and its player's answer that counts. */
  answered?: NamedResult;
  counted?: NamedResult;
  /** The viewer's answer that counts, if they have given one. */
  own?: NamedResult;
  answers?: NamedResult[];
  me?: string;
}

async function scoresOf(matchId: string, challengeOf: string): Promise<Scores> {
  const me = await scores.me();
  const asOwn = (result?: Result | null) => (result ? { ...me, ...result } : undefined);
  // No public list has a hidden player, who must still be known as the sender.
  const resultOf = async (id: string) =>
    (await scores.soloResult(id)) ?? asOwn(await scores.result(id, me.player_id));
  const [result, answered, answers, own] = await Promise.all([
    resultOf(matchId),
    challengeOf ? resultOf(challengeOf) : undefined,
    scores.answersTo(matchId),
    scores.firstAnswer(matchId).then(asOwn),
  ]);
  const firstAnswerOf = async (id: string) =>
    id === me.player_id
      ? asOwn(await scores.firstAnswer(challengeOf))
      : (await scores.answersTo(challengeOf)).find((one) => one.player_id === id);
  const first = challengeOf && result ? await firstAnswerOf(result.player_id) : undefined;
  return { result, answered, counted: first ?? result, own, answers, me: me.player_id };
}

export function Challenge({ path: [matchId = ""] }: ScreenProps): JSX.Element {
  const loaded = useLoaded(
    () => readOrRefusal((game, options) => game.getChallenge({ matchId }, options), REFUSALS),
    matchId,
  );
  const terms = loaded.value;
  return (
    <Page title={t.challenge.title}>
      {!terms ? (
        <Waiting on={loaded} />
      ) : typeof terms === "string" ? (
        <p class="notice" role="alert" data-refusal={terms}>
          {t.challenge.refusals[terms]}
        </p>
      ) : (
        <Terms matchId={matchId} terms={terms} />
      )}
    </Page>
  );
}

function Terms({ matchId, terms }: { matchId: string; terms: GetChallengeResponse }): JSX.Element {
  const loaded = useLoaded(() => scoresOf(matchId, terms.challengeOf), matchId);
  // It can be played even while the score service is down.
  if (!loaded.value && !loaded.failure) return <Waiting on={loaded} />;
  const { result, answered, counted, own, answers, me } = loaded.value ?? {};
  const speed = t.speeds[speedNameOf(terms.speed)];
  const game = gameNameOf(terms.game);
  const isSender = result && result.player_id === me;
  const isAnswerToMine = !isSender && answered && answered.player_id === me;
  const isInvited = !isSender && !isAnswerToMine;
  return (
    <>
      {isInvited && (
        <div class="felt poster">
          <Emblem
            name={<h2>{t.games[game]}</h2>}
            {...(game === "pig" && { line: t.pig.tagline, Flank: Snout })}
          />
        </div>
      )}
      <section class="box stack challenge">
        {isInvited && own ? (
          <SideBySide results={[result, own]} me={me} />
        ) : terms.challengeOf && loaded.value ? (
          <SideBySide
            results={[answered, counted]}
            me={me}
            laterTry={counted?.match_id !== result?.match_id}
          />
        ) : (
          result && (
            <div>
              <h2>{isSender ? t.challenge.youScored : t.challenge.scored(nameOf(result))}</h2>
              <p class="to-beat">{t.result.summary(format.number(result.points), false)}</p>
              <Marks result={result} />
            </div>
          )
        )}
        {isSender && <p>{t.challenge.send(speed)}</p>}
        {isAnswerToMine && <p>{t.challenge.playAnother}</p>}
        {isAnswerToMine && (
          <div class="row">
            <NewGameButton game={game} primary />
            <SpeedChoice />
          </div>
        )}
        {isInvited && <Invitation matchId={matchId} speed={speed} hasAnswered={Boolean(own)} />}
        <StartFault />
        {/* With no result there is no telling whose match it is, so this may be the sender. */}
        {(isSender || !result) && (
          <LinkToSend id="challenge-link" link={linkTo(`challenge/${matchId}`)} />
        )}
      </section>
      {answers?.[0] && <Answers {...{ matchId, answers, me }} sender={result} />}
    </>
  );
}

interface InvitationProps {
  matchId: string;
  speed: string;
  hasAnswered: boolean;
}

function Invitation({ matchId, speed, hasAnswered }: InvitationProps): JSX.Element {
  const busy = starting.value === "waiting";
  const begun = useUnfinished().find((one) => one.challengeOf === matchId);
  return (
    <>
      <p>{hasAnswered ? t.challenge.answered : t.challenge.terms(speed)}</p>
      {begun ? (
        <a class="button primary" data-action="resume" href={`#/match/${begun.matchId}`}>
          {t.start.resume}
        </a>
      ) : (
        <button
          type="button"
          class={hasAnswered ? "button" : "button primary"}
          data-action="accept"
          disabled={busy}
          onClick={() => startChallenge(matchId)}
        >
          {hasAnswered ? t.challenge.again : t.challenge.accept}
          <small>{hasAnswered ? t.challenge.doesNotCount : t.challenge.firstCounts}</small>
        </button>
      )}
      <a class="link" href="#/help">
        {t.help.title}
      </a>
    </>
  );
}

function Answers({
  matchId,
  sender,
  answers,
  me,
}: {
  sender?: NamedResult;
  matchId: string;
  answers: NamedResult[];
  me?: string;
}): JSX.Element {
  useLayoutEffect(
    () => answersSeen.note({ match_id: matchId, answers: answers.length }),
    [matchId, answers.length],
  );
  const all = [...(sender ? [sender] : []), ...answers].sort((a, b) => b.points - a.points);
  const entries = all.map((one) => ({
    ...one,
    rank: 1 + all.filter((other) => other.points > one.points).length,
  }));
  return (
    <section id="answers">
      <h2 class="list-title">{t.challenge.answers(answers.length)}</h2>
      <BoardRows entries={entries} me={me} />
    </section>
  );
}
