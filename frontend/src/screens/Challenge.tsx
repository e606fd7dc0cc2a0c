/** A finished practice match, as its player sends it and as a friend receives it. */

import { Code } from "@connectrpc/connect";
import type { JSX } from "preact";
import type { ScreenProps } from "../App";
import { callOrRefusal } from "../api/game";
import { scores } from "../api/scores";
import { format, nameOf, t } from "../language";
import { speedNameOf, startChallenge, starting } from "../match/starting";
import { useLoaded } from "../platform/hooks";
import { linkTo } from "../platform/router";
import { useStore } from "../platform/store";
import { LinkToSend } from "../widgets/LinkToSend";
import { Page } from "../widgets/Page";
import { SideBySide } from "../widgets/SideBySide";
import { StartFault } from "../widgets/Starters";
import { Waiting } from "../widgets/Waiting";

const REFUSALS = {
  [Code.InvalidArgument]: "gone",
  [Code.NotFound]: "gone",
  [Code.FailedPrecondition]: "notPractice",
} as const;

export function Challenge({ path: [matchId = ""] }: ScreenProps): JSX.Element {
  const busy = useStore(starting) === "waiting";
  const loaded = useLoaded(async () => {
    // It can be played even while the score service is down.
    const [terms, [result], me] = await Promise.all([
      callOrRefusal((game, options) => game.getChallenge({ matchId }, options), REFUSALS),
      scores.match(matchId).catch(() => []),
      scores.me().catch(() => undefined),
    ]);
    return { terms, result, mine: result && result.player_id === me?.player_id };
  }, matchId);
  const { terms, result, mine } = loaded.value ?? {};

  let body = <Waiting on={loaded} />;
  if (typeof terms === "string") {
    body = (
      <p class="notice" role="alert" data-refusal={terms}>
        {t.challenge.refusals[terms]}
      </p>
    );
  } else if (terms) {
    const speed = t.speeds[speedNameOf(terms.speed)];
    body = (
      <section class="box stack challenge">
        {terms.challengeOf ? (
          <SideBySide matchIds={[terms.challengeOf, matchId]} />
        ) : (
          result && (
            <div>
              <h2>{mine ? t.challenge.youScored : t.challenge.scored(nameOf(result))}</h2>
              <p class="to-beat">{t.result.summary(format.number(result.points), false)}</p>
            </div>
          )
        )}
        <p>{mine ? t.challenge.send(speed) : t.challenge.terms(speed)}</p>
        {mine ? (
          <LinkToSend id="challenge-link" link={linkTo(`challenge/${matchId}`)} />
        ) : (
          <>
            <button
              type="button"
              class="button primary"
              data-action="accept"
              disabled={busy}
              onClick={() => startChallenge(matchId)}
            >
              {t.challenge.accept}
            </button>
            <StartFault />
            <a class="link" href="#/help">
              {t.help.title}
            </a>
          </>
        )}
        {/* With no result there is no telling whose match it is, so this may be the sender. */}
        {!result && <LinkToSend id="challenge-link" link={linkTo(`challenge/${matchId}`)} />}
      </section>
    );
  }
  return <Page title={t.challenge.title}>{body}</Page>;
}
