/** Everything below `#/club`: finds the club, and shows a member its views and others the way in. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { clubs, type Club as Found, orRefusal } from "../../api/clubs";
import { scores } from "../../api/scores";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { usePolled } from "../../loading/polling";
import { isClubCode } from "../../platform/address";
import { go, type ScreenProps } from "../../platform/router";
import { verbatim } from "../../platform/translatable";
import { Page } from "../../widgets/Page";
import { Tabs } from "../../widgets/Tabs";
import { Waiting } from "../../widgets/Waiting";
import { ClubBoard } from "./ClubBoard";
import { ClubList } from "./ClubList";
import { ClubSettings } from "./ClubSettings";
import { Invitation } from "./Invitation";
import { Invite } from "./Invite";
import { POLL_MS } from "./in-club";
import { Members } from "./Members";
import { Projector } from "./Projector";
import { nicknameOf, words } from "./words";
import "../party/party.css";
import "./club.css";

export function Club({
  path: [typed, view = "board", period = "today"],
}: ScreenProps): JSX.Element {
  if (!typed || !isClubCode(typed))
    return <ClubList typed={typed} refusal={typed && "malformed"} />;
  return <OneClub key={typed} {...{ typed, view, period }} />;
}

function OneClub({
  typed,
  view,
  period,
}: Record<"typed" | "view" | "period", string>): JSX.Element {
  const shown = useRef<Found>(undefined);
  const me = useLoaded(scores.me);
  const loaded = usePolled(() => find(typed, shown.current?.id), typed, POLL_MS);
  const club = loaded.value;
  shown.current = typeof club === "object" ? club : undefined;
  const code = shown.current?.code;
  useLayoutEffect(() => {
    if (code && code !== typed) go(`club/${code}/${view}/${period}`, { replace: true });
  }, [code]);

  if (typeof club === "string")
    return <ClubList typed={typed} refusal={club} onRetry={loaded.refresh} />;
  if (!club || !me.value) {
    return (
      <Page title={t.clubs.title}>
        <Waiting on={club ? me : loaded} />
      </Page>
    );
  }
  const { id, members } = club;
  const own = members?.find((one) => one.player_id === me.value?.player_id);
  if (!id || !members || !own) return <Invitation club={club} onJoined={loaded.refresh} />;
  const props = { club: { ...club, id, members }, own, refresh: loaded.refresh };
  if (view === "projector") return <Projector {...props} period={period} />;
  return (
    <Page title={verbatim(club.name)} back="club">
      <div class="four-tabs">
        <Tabs
          name={t.board.view}
          labels={words.views}
          at={view}
          href={(to) => `#/club/${club.code}/${to}`}
        />
      </div>
      {view === "board" && <ClubBoard {...props} period={period} />}
      {view === "invite" && <Invite {...props} />}
      {view === "members" && <Members {...props} />}
      {view === "settings" && <ClubSettings {...props} />}
      <p class="playing-as quiet">
        <span>{words.playingAs(nicknameOf(own))}</span>
        <a class="link" data-action="players" href="#/players">
          {t.players.notYou}
        </a>
      </p>
    </Page>
  );
}

/** A member's page goes by the id, and so follows a code that is replaced while it is open. */
async function find(code: string, knownId?: string | null): Promise<Found | string> {
  const own = knownId && (await clubs.get(knownId).catch(orRefusal));
  return own && typeof own === "object" ? own : clubs.find(code).catch(orRefusal);
}
