import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ScreenProps } from "../App";
import { Icon } from "../art/Icon";
import { Mode, type Snapshot } from "../generated/spoons/game/v1/table_pb";
import { format, t } from "../language";
import { Session } from "../match/session";
import { speedNameOf } from "../match/starting";
import { shownPhase, type TableState } from "../match/table-state";
import { unfinishedMatch } from "../platform/settings";
import { useStore } from "../platform/store";
import { useWakeLock } from "../platform/wake-lock";
import { Curtain } from "../table/Curtain";
import { DealOver } from "../table/DealOver";
import { useKeys } from "../table/input";
import { Status } from "../table/Status";
import { Table } from "../table/Table";
import { Heading } from "../widgets/Heading";
import { onDemand } from "../widgets/on-demand";

const loadResult = async () => (await import("./Result")).Result;
const Result = onDemand(loadResult);

export function Match({ path: [matchId = ""] }: ScreenProps): JSX.Element {
  const session = useMemo(() => new Session(matchId), [matchId]);
  useLayoutEffect(() => session.join(), [session]);
  const state = useStore(session.state);
  const link = useStore(session.stream.link);
  const over = state && shownPhase(state) === "over";
  // A ranked Daily needs no note: the Daily button resumes it.
  const resumable = state && !state.table.ranked && !over && link !== "missing";
  useEffect(() => {
    if (resumable) unfinishedMatch.set(matchId);
    else if ((over || link === "missing") && unfinishedMatch.value === matchId)
      unfinishedMatch.set("");
  }, [resumable, over, link]);
  // Fetched ahead, so that the result is there the moment the match ends.
  useEffect(() => void loadResult().catch(() => {}), []);

  if (state) return <MatchTable session={session} state={state} />;
  return (
    <main id="table" class="felt table" data-phase="idle">
      <Heading text={t.table.title} unseen />
      <div class="overlay">
        <Curtain session={session} link={link} />
      </div>
    </main>
  );
}

function MatchTable({ session, state }: { session: Session; state: TableState }): JSX.Element {
  const link = useStore(session.stream.link);
  const roundTripMs = useStore(session.roundTripMs);
  const { table } = state;
  const phase = shownPhase(state);
  const cutOff = link !== "live" && phase !== "over";
  const inPlay = !cutOff && phase !== "over" && phase !== "paused";
  const earned = useEarned(table);
  useWakeLock(inPlay);
  useKeys(inPlay ? { p: () => session.pause() } : {});

  let overlay: JSX.Element | undefined;
  if (phase === "over") overlay = <Result table={table} passTimes={session.passTimes} />;
  else if (!inPlay) overlay = <Curtain session={session} link={link} pause={table.pause} />;
  else if (phase === "deal-over") {
    overlay = <DealOver state={state} earned={earned} onNext={() => session.skipBreak()} />;
  }

  const { points = 0, pending = false } = table.score ?? {};
  const bar = (
    <>
      {inPlay ? (
        <button
          type="button"
          class="round"
          aria-label={t.table.pause}
          onClick={() => session.pause()}
        >
          <Icon name="pause" />
        </button>
      ) : (
        <a class="round" href="#/" aria-label={t.home}>
          <Icon name="back" />
        </a>
      )}
      <p class="bar-title">
        <b>{t.table.deal(table.deal)}</b>
        <small>{kindOf(table)}</small>
      </p>
      <p id="points" data-points={points} data-pending={pending || undefined}>
        <b>{format.number(points)}</b>
        <small>{pending ? t.table.pending : t.table.points}</small>
      </p>
    </>
  );
  const status = <Status state={state} roundTripMs={roundTripMs} />;
  return (
    <Table seating={session} title={t.table.title} {...{ state, bar, status, overlay, cutOff }} />
  );
}

function kindOf(table: Snapshot): string {
  if (table.mode !== Mode.DAILY)
    return `${t.start.practice} · ${t.speeds[speedNameOf(table.speed)]}`;
  const day = format.day(table.day, { day: "numeric", month: "short" });
  return `${table.ranked ? t.start.daily : t.start.unranked} · ${day}`;
}

/** The difference between two of the score service's totals: the page never works points out. */
function useEarned({ score, results }: Snapshot): number | undefined {
  const totals = useRef<number[]>([]);
  if (score && !score.pending) totals.current[results.length] = score.points;
  const [before, after] = [totals.current[results.length - 1], totals.current[results.length]];
  return before === undefined || after === undefined ? undefined : after - before;
}
