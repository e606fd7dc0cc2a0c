/** An entrant's table, in a round or the final. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Icon } from "../../../art/Icon";
import type { Snapshot } from "../../../generated/spoons/game/v1/table_pb";
import { format } from "../../../language";
import { words as clubWords } from "../../../language/club";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import type { Session } from "../../../match/session/session";
import { ownSeat, shownPhase } from "../../../match/table-state";
import type { Seen } from "../../../match/tournament/feed";
import { stageOf } from "../../../match/tournament/stages";
import { useTimeLeft } from "../../../platform/hooks";
import { lastOf } from "../../../platform/lists";
import { seatName } from "../../../table/positions";
import { Showdown } from "../../../table/Showdown";
import { MatchTable, useSession } from "../../match/MatchTable";
import type { Following } from "../following";
import { titleOf, waitIn } from "../news";
import { Leaving } from "./Leaving";

const TOLD_FOR_MS = 8000;

interface Props extends Following {
  seen: Seen;
  matchId: string;
  code: string;
  /** The player's name, if this screen has not yet shown it. A shared laptop's may be another's. */
  unintroduced?: string;
}

export function AtTheTable({ seen, matchId, requests, code, unintroduced }: Props): JSX.Element {
  const session = useSession(matchId);
  const [isLeaving, setLeaving] = useState(false);
  const isFinal = stageOf(seen.tournament) === "final";
  const exit = (
    <button
      type="button"
      class="round"
      data-action="exit"
      aria-label={words.own.leave}
      onClick={() => setLeaving(true)}
    >
      <Icon name="close" />
    </button>
  );
  const question = isLeaving && (
    <Leaving {...{ requests, code }} onStay={() => setLeaving(false)} />
  );
  return (
    <MatchTable
      {...{ session, exit, question }}
      title={
        <>
          <BarClock {...{ seen, isFinal }} />
          <Note {...{ session, isFinal, unintroduced }} />
        </>
      }
      ending={(table) => (isFinal ? <FinalOver table={table} /> : <RoundOver table={table} />)}
    />
  );
}

function BarClock({ seen, isFinal }: { seen: Seen; isFinal: boolean }): JSX.Element {
  const { label = "", until } = waitIn(seen, performance.now()) ?? {};
  const clock = format.clock(Math.ceil(useTimeLeft(until ?? 0) / 1000) * 1000);
  return (
    <p class="bar-title">
      <b role="timer">{isFinal && !until ? words.final : clock}</b>
      <small>
        {!until ? label : until === seen.opensAt ? t.table.getReady : titleOf(seen.tournament)}
      </small>
    </p>
  );
}

/** For whoever comes to a table that is already playing, or has let a bot take over. */
function Note(props: {
  session: Session;
  isFinal: boolean;
  unintroduced?: string;
}): JSX.Element | null {
  const { session, isFinal, unintroduced } = props;
  const isIntroducing = useTimeLeft(useMemo(() => performance.now() + TOLD_FOR_MS, [])) > 0;
  const [until, setUntil] = useState(0);
  const tell = (): void => setUntil(performance.now() + TOLD_FOR_MS);
  const state = session.state.value;
  const standIn = state && ownSeat(state.table)?.standIn;
  useLayoutEffect(() => {
    if (state && (state.table.deal > 1 || shownPhase(state) !== "dealing")) tell();
  }, []);
  useLayoutEffect(() => void (standIn && tell()), [standIn]);
  useLayoutEffect(() => {
    document.addEventListener("visibilitychange", tell);
    return () => document.removeEventListener("visibilitychange", tell);
  }, []);
  const notes = [
    isIntroducing && unintroduced && clubWords.playingAs(unintroduced),
    useTimeLeft(until) > 0 && !isFinal && words.own.standIn,
  ].filter(Boolean);
  if (!notes.length) return null;
  return (
    <div id="stand-in-note" role="status">
      <span>{notes.join(" ")}</span>
    </div>
  );
}

function RoundOver({ table: { score } }: { table: Snapshot }): JSX.Element {
  return (
    <section class="panel stack" role="status">
      <h2>{words.now.bell}</h2>
      {score && !score.pending && <p class="haul">{t.deal.earned(format.number(score.points))}</p>}
      <p>{words.own.roundOver}</p>
    </section>
  );
}

function FinalOver({ table }: { table: Snapshot }): JSX.Element {
  const [{ winner, viewer }, result] = [table, lastOf(table.results)];
  const title = winner === undefined ? words.over : t.party.wins(seatName(table, winner));
  return (
    <section class="panel stack deal-over">
      <div role="status">
        <h2>{winner === viewer ? words.own.won : title}</h2>
        <p>{words.own.podiumNext}</p>
      </div>
      {result && <Showdown table={table} result={result} fits />}
    </section>
  );
}
