/** A match on the server, from connecting to its end: the table, and whatever lies over it. */

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Icon } from "../../art/Icon";
import { Game, Mode, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import { t } from "../../language/screens";
import { Session } from "../../match/session/session";
import { speedNameOf } from "../../match/speeds";
import { isFinal, shownPhase } from "../../match/table-state";
import { useArmed, useShownFor } from "../../platform/hooks";
import { hasPlayed, knowsPig } from "../../platform/settings";
import { useWakeLock } from "../../platform/wake-lock";
import { useKeys } from "../../table/input";
import { Table } from "../../table/Table";
import { Heading } from "../../widgets/Heading";
import { Curtain } from "./Curtain";
import { DealOver } from "./deal-over/DealOver";
import { usePauseForTheRule } from "./first-pig";
import { useLateReach } from "./late-reach";
import { useReachGuard } from "./reach-guard";
import { Status } from "./Status";

export function useSession(matchId: string): Session {
  const session = useMemo(() => new Session(matchId), [matchId]);
  useLayoutEffect(() => session.join(), [session]);
  return session;
}

interface Props {
  session: Session;
  ending(table: Snapshot): JSX.Element;
  /** Among friends, where there is no pausing: the bar's first button, and what it brings up. */
  exit?: ComponentChildren;
  question?: ComponentChildren;
  /** In the bar, in place of the deal and the kind of match. */
  title?: ComponentChildren;
  /** Whose match it is, for beside the button that resumes it. */
  owner?: ComponentChildren;
  /** For a host, who is offered it once only bots are playing. */
  onEnd?(): void;
}

/** A busy server takes a moment over every total, which is not worth a word. */
const PENDING_AFTER_MS = 600;

function Pending(): JSX.Element {
  return <small>{useShownFor(PENDING_AFTER_MS) ? t.table.pending : t.table.points}</small>;
}

export function MatchTable(props: Props): JSX.Element {
  const { session, ending, exit, question, title, owner, onEnd } = props;
  const state = session.state.value;
  const link = session.stream.link.value;
  const roundTripMs = session.roundTripMs.value;
  const phase = state && shownPhase(state);
  const cutOff = link !== "live" && phase !== "over";
  const inPlay = !cutOff && phase !== "over" && phase !== "paused";
  useWakeLock(inPlay);
  useLateReach(session);
  usePauseForTheRule(session);
  useReachGuard(state && (session.hasJustLost || (cutOff && phase === "scramble")));
  useLayoutEffect(() => {
    if (phase !== "deal-over") return;
    (state?.table.game === Game.PIG ? knowsPig : hasPlayed).value = "yes";
  }, [phase]);
  useKeys(inPlay && !exit ? { p: () => session.pause() } : {});

  if (!state) {
    return (
      <main id="table" class="felt table" data-phase="idle">
        <Heading text={t.table.title} unseen />
        <div class="overlay">
          <Curtain session={session} link={link} />
        </div>
      </main>
    );
  }

  const { table } = state;
  let overlay: ComponentChildren;
  if (question) overlay = question;
  else if (phase === "over") overlay = ending(table);
  else if (!inPlay) overlay = <Curtain {...{ session, link, table, owner }} />;
  else if (phase === "deal-over") {
    const onNext = exit ? undefined : () => session.skipBreak();
    const earned = isFinal(table) ? undefined : session.earned;
    overlay = <DealOver {...{ state, earned, onNext }} />;
  }

  const { points = 0, pending = false } = table.score ?? {};
  const ownExit = inPlay ? (
    <button
      type="button"
      class="round"
      data-action="pause"
      aria-label={t.table.pause}
      onClick={() => session.pause()}
    >
      <Icon name="pause" />
    </button>
  ) : (
    <WayOut />
  );
  const bar = (
    <>
      {exit ?? ownExit}
      {title ?? (
        <p class="bar-title">
          <b>{t.table.deal(table.deal)}</b>
          <small>{kindOf(table)}</small>
        </p>
      )}
      {table.viewer !== undefined && !isFinal(table) && (
        <p id="points" data-points={points} data-pending={pending || undefined}>
          <b translate={false}>{format.number(points)}</b>
          {pending ? <Pending /> : <small>{t.table.points}</small>}
        </p>
      )}
    </>
  );
  const status = (
    <Status
      state={state}
      roundTripMs={roundTripMs}
      pausing={session.pauseAsked.value}
      onBack={() => session.resume()}
      onEnd={onEnd}
    />
  );
  return (
    <Table seating={session} title={t.table.title} {...{ state, bar, status, overlay, cutOff }} />
  );
}

function kindOf(table: Snapshot): string {
  if (table.mode === Mode.FRIENDS) return format.code(table.tableCode);
  if (table.mode !== Mode.DAILY) {
    const practice = table.game === Game.PIG ? t.games.pig : t.start.practice;
    const kind = table.challengeOf ? t.challenge.title : practice;
    return `${kind} · ${t.speeds[speedNameOf(table.speed)]}`;
  }
  const day = format.day(table.day, "short");
  return `${table.ranked ? t.start.daily : t.start.unranked} · ${day}`;
}

/** The pause button stays for a moment, so that the second half of a double tap does not leave. */
function WayOut(): JSX.Element {
  return useArmed() ? (
    <a class="round" href="#/" aria-label={t.home}>
      <Icon name="back" />
    </a>
  ) : (
    <button type="button" class="round" aria-label={t.table.pause} disabled>
      <Icon name="pause" />
    </button>
  );
}
