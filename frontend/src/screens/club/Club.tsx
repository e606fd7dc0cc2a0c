/** Everything below `#/club`: finds the club, and shows a member its views and others the way in. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { InClubProps } from "../../api/clubs";
import { clubs, type Club as Found, orRefusal } from "../../api/clubs";
import { scores } from "../../api/scores";
import { kindOfCode } from "../../identity/codes";
import { words } from "../../language/club";
import { nicknameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { usePolled } from "../../loading/polling";
import { isOn } from "../../match/tournament/stages";
import { useShownFor } from "../../platform/hooks";
import { go, type ScreenProps } from "../../platform/router";
import { verbatim } from "../../platform/translatable";
import { onDemand } from "../../widgets/on-demand";
import { Page } from "../../widgets/Page";
import { Tabs } from "../../widgets/Tabs";
import { Waiting } from "../../widgets/Waiting";
import { FinishedList, OnNow, useLatest } from "../tournament/board/OnTheBoard";
import { ClubBoard } from "./ClubBoard";
import { ClubList } from "./ClubList";
import { ClubSettings } from "./ClubSettings";
import { Invitation } from "./Invitation";
import { Invite } from "./Invite";
import { POLL_MS } from "./in-club";
import { Members } from "./Members";
import { Projector } from "./wall/Projector";
import "../party/party.css";
import "./club.css";

const Entrant = onDemand(async () => (await import("../tournament/entrant/Entrant")).Entrant);
const Wall = onDemand(async () => (await import("../tournament/wall/Wall")).Wall);
const FinalStandings = onDemand(
  async () => (await import("../tournament/board/FinalStandings")).FinalStandings,
);

/** How long a club's own link waits to hear whether it leads to a tournament or to the board. */
const LOOKING_MS = 1500;

export function Club({ path: [typed, ...rest] }: ScreenProps): JSX.Element {
  if (!typed || kindOfCode(typed) !== "club")
    return <ClubList typed={typed} refusal={typed && "malformed"} />;
  return <OneClub key={typed} {...{ typed, rest }} />;
}

function OneClub({ typed, rest }: { typed: string; rest: string[] }): JSX.Element {
  const [view, period = "today"] = rest;
  const shown = useRef<Found>(undefined);
  const wasIn = useRef(false);
  const me = useLoaded(scores.me);
  const everyMs = view === "tournament" ? 0 : POLL_MS;
  const loaded = usePolled(() => find(typed, shown.current?.id), typed, everyMs);
  const club = loaded.value;
  shown.current = typeof club === "object" ? club : undefined;
  const code = shown.current?.code;
  useLayoutEffect(() => {
    if (code && code !== typed) go(["club", code, ...rest].join("/"), { replace: true });
  }, [code]);

  if (typeof club === "string") {
    const isCutShort = wasIn.current && (view === "tournament" || view === "wall");
    const refusal = isCutShort && club === "no_such_club" ? "club_gone" : club;
    return <ClubList typed={typed} refusal={refusal} onRetry={loaded.refresh} />;
  }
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
  wasIn.current = true;
  const props = { club: { ...club, id, members }, own, refresh: loaded.refresh };
  if (view === "projector") return <Projector {...props} period={period} />;
  if (view === "tournament") return <Entrant {...props} />;
  if (view === "wall") return <Wall {...props} />;
  if (view === "standings") return <FinalStandings {...props} id={period} />;
  return <Views {...props} asked={view} period={period} />;
}

/** With no view asked for, this is the club's own link, which leads into any tournament that is on. */
function Views({
  asked,
  period,
  ...props
}: InClubProps & { asked?: string; period: string }): JSX.Element {
  const { club, own } = props;
  const view = asked ?? "board";
  const latest = useLatest(club);
  const { tournament, part } = latest.view ?? {};
  const hasWaited = useShownFor(LOOKING_MS);
  // One that begins while an organiser is looking at the board is their own doing.
  const sawNone = useRef(false);
  sawNone.current ||= latest.isKnown && !isOn(tournament);
  const staysOut = part?.left || part?.removed || (own.organiser && sawNone.current);
  const enters = !asked && isOn(tournament) && !staysOut;
  useLayoutEffect(() => {
    if (enters) go(`club/${club.code}/tournament`, { replace: true });
  }, [enters]);
  if (enters || !(asked || latest.isKnown || hasWaited)) {
    return (
      <Page title={verbatim(club.name)} back="club">
        <Waiting on={{}} />
      </Page>
    );
  }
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
      {(view === "board" || isOn(tournament)) && <OnNow {...props} view={latest.view} />}
      {view === "board" && (
        <ClubBoard {...props} period={period}>
          <FinishedList club={club} view={latest.view} />
        </ClubBoard>
      )}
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
