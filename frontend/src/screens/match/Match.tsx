/** A solo match, or the result of any. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { scores } from "../../api/scores";
import { t } from "../../language";
import { familiarNameOf } from "../../language/player-names";
import { useLoaded } from "../../loading/loading";
import { shownPhase } from "../../match/table-state";
import { unfinished } from "../../match/unfinished";
import { cameFrom, go, type ScreenProps } from "../../platform/router";
import { onDemand } from "../../widgets/on-demand";
import { WhoPlays } from "../../widgets/Starters";
import { MatchTable, useSession } from "./MatchTable";

const loadResult = async () => (await import("../result/Result")).Result;
const Result = onDemand(loadResult);
const FriendsResult = onDemand(async () => (await import("../result/FriendsResult")).FriendsResult);

const BackToTournament = onDemand(
  async () => (await import("../tournament/entrant/BackToTournament")).BackToTournament,
);

const wayBack = (): JSX.Element => (
  <a class="button" href={`#/${cameFrom()}`}>
    {t.back}
  </a>
);

export function Match({ path: [matchId = ""] }: ScreenProps): JSX.Element {
  const session = useSession(matchId);
  const state = session.state.value;
  const link = session.stream.link.value;
  const over = state && shownPhase(state) === "over";
  const code = state?.table.tableCode;
  const clubId = state?.table.clubId;
  // A ranked Daily needs no note: the Daily button resumes it.
  const resumable = state && !state.table.ranked && !code && !clubId && !over && link !== "missing";
  useLayoutEffect(() => {
    if (resumable) unfinished.note(matchId, state.table.challengeOf);
    else if (over || link === "missing") unfinished.forget(matchId);
  }, [resumable, over, link]);
  useLayoutEffect(() => void (code && !over && go(`table/${code}`, { replace: true })), [code]);
  // Fetched ahead, so that the result is there the moment the match ends.
  useLayoutEffect(() => void loadResult().catch(() => {}), []);
  if (clubId) return <BackToTournament clubId={clubId} />;
  return (
    <MatchTable
      session={session}
      owner={state?.table.ranked && <Owner />}
      ending={(table) =>
        code ? (
          <FriendsResult match={table} replay={`replay/${matchId}`} actions={wayBack} />
        ) : (
          <Result table={table} />
        )
      }
    />
  );
}

/** On a shared laptop, the next pupil may find the last one's Daily waiting. */
function Owner(): JSX.Element {
  const me = useLoaded(scores.me).value;
  return <WhoPlays player={me && familiarNameOf(me)} />;
}
