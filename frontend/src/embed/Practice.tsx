/** A match against three bots, from the press that starts it to its result. */

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { affinity } from "../api/affinity";
import { call, isTurnedAway } from "../api/game";
import { Mode, type Snapshot, Speed } from "../generated/spoons/game/v1/table_pb";
import { format } from "../language";
import { words } from "../language/embed";
import { t } from "../language/screens";
import { useArmed } from "../platform/hooks";
import { lastOf } from "../platform/lists";
import { unlockSound } from "../platform/sounds";
import { MatchTable, useSession } from "../screens/match/MatchTable";
import { ResultPanel } from "../screens/result/ResultPanel";
import { Showdown } from "../table/Showdown";
import { Refusal, useAttempt } from "../widgets/attempt";
import { Poster, ToTheDaily } from "./Poster";
import { randomText } from "./stand-ins/token";

const PATIENCE_MS = 4000;

async function startMatch(): Promise<string> {
  unlockSound();
  const request = { mode: Mode.PRACTICE, speed: Speed.NORMAL, idempotencyKey: randomText() };
  try {
    return (await call((game, options) => game.startMatch(request, options), PATIENCE_MS)).matchId;
  } catch (error) {
    affinity.moveOn();
    throw new Refusal(t.start.faults[isTurnedAway(error) ? "busy" : "offline"]);
  }
}

export function Practice(): JSX.Element {
  const [matchId, setMatchId] = useState("");
  // The table's way out is a link. Following it would add to the other site's history.
  useLayoutEffect(() => {
    const leave = (event: MouseEvent): void => {
      if (!(event.target instanceof Element && event.target.closest('a[href="#/"]'))) return;
      event.preventDefault();
      setMatchId("");
    };
    addEventListener("click", leave);
    return () => removeEventListener("click", leave);
  }, []);
  if (matchId) return <Match key={matchId} matchId={matchId} onStart={setMatchId} />;
  return (
    <Poster>
      <Start label={words.play} primary onStart={setMatchId} />
    </Poster>
  );
}

interface Starts {
  onStart(matchId: string): void;
}

function Start({
  label,
  primary,
  onStart,
}: Starts & { label: string; primary?: boolean }): JSX.Element {
  const { run, busy, outcome } = useAttempt();
  const start = async (): Promise<string> => {
    onStart(await startMatch());
    return "";
  };
  return (
    <>
      <button
        type="button"
        class={primary ? "button primary" : "button"}
        data-action="new-game"
        disabled={busy}
        onClick={() => run(start)}
      >
        {busy ? t.working : label}
      </button>
      {!busy && outcome}
    </>
  );
}

function Match({ matchId, onStart }: Starts & { matchId: string }): JSX.Element {
  const session = useSession(matchId);
  return <MatchTable session={session} ending={(table) => <Result {...{ table, onStart }} />} />;
}

function Result({ table, onStart }: Starts & { table: Snapshot }): JSX.Element {
  const armed = useArmed();
  const lastDeal = lastOf(table.results);
  const isOut = table.seats[table.viewer ?? 0]?.lives === 0;
  const ending = table.winner === table.viewer ? "won" : isOut ? "lost" : "unfinished";
  const actions = (
    <div class="stack" inert={!armed}>
      <ToTheDaily primary />
      <Start label={words.again} onStart={onStart} />
    </div>
  );
  return (
    <ResultPanel {...{ table, ending, actions }} title={t.result[ending]}>
      {table.score?.recorded && (
        <p class="framed-points">{words.points(format.number(table.score.points))}</p>
      )}
      {lastDeal && <h3>{t.result.lastDeal}</h3>}
      {lastDeal && <Showdown table={table} result={lastDeal} />}
    </ResultPanel>
  );
}
