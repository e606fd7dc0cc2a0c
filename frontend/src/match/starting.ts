/** Starting a match, and what the server says about today's Daily. */

import { Code, ConnectError } from "@connectrpc/connect";
import { useEffect } from "preact/hooks";
import { affinity } from "../api/affinity";
import { call, isTurnedAway } from "../api/game";
import type { Attempt } from "../generated/spoons/game/v1/game_pb";
import { Mode, Speed } from "../generated/spoons/game/v1/table_pb";
import { randomText } from "../identity/token";
import { type Loaded, useLoaded } from "../platform/hooks";
import { go, route } from "../platform/router";
import { hasPlayed, SPEEDS, type SpeedName } from "../platform/settings";
import { unlockSound } from "../platform/sounds";
import { Store } from "../platform/store";

const PATIENCE_MS = 4000;

const SPEED_OF: Record<SpeedName, Speed> = {
  slow: Speed.SLOW,
  normal: Speed.NORMAL,
  fast: Speed.FAST,
};

export function speedNameOf(speed: Speed): SpeedName {
  return SPEEDS.find((name) => SPEED_OF[name] === speed) ?? "normal";
}

export type StartFault = "offline" | "busy" | "closed";

export const starting = new Store<"idle" | "waiting" | StartFault>("idle");
route.listen(() => starting.set("idle"));

export function startPractice(speed: SpeedName): void {
  void start({ mode: Mode.PRACTICE, speed: SPEED_OF[speed] });
}

/** With no day, the server's today: the browser's own date plays no part. */
export function startDaily(day = ""): void {
  void start({ mode: Mode.DAILY, day });
}

async function start(wanted: { mode: Mode; speed?: Speed; day?: string }): Promise<void> {
  if (starting.value === "waiting") return;
  unlockSound();
  starting.set("waiting");
  const request = { ...wanted, idempotencyKey: randomText() };
  try {
    const { matchId } = await call(
      (game, options) => game.startMatch(request, options).catch(tryElsewhereNext),
      PATIENCE_MS,
    );
    hasPlayed.set("yes");
    // Back leads to where the player came from, and not through every finished match.
    go(`match/${matchId}`, { replace: ["match", "learn"].includes(route.value[0] ?? "") });
    starting.set("idle");
  } catch (error) {
    const closed = ConnectError.from(error).code === Code.OutOfRange;
    starting.set(closed ? "closed" : isTurnedAway(error) ? "busy" : "offline");
  }
}

function tryElsewhereNext(error: unknown): never {
  if (isTurnedAway(error)) affinity.moveOn();
  throw error;
}

export interface Today {
  day: string;
  attempt: Attempt;
  /** Yesterday's ranked match, if it can still be finished. */
  yesterdaysMatchId: string;
  nextAt: Date;
  /** The same moment on `performance.now()`, which a wrong clock cannot shift. */
  nextOnPageClock: number;
}

async function today(): Promise<Today> {
  const daily = await call((game, options) => game.getDaily({}, options), PATIENCE_MS);
  const [now = 0, next = 0] = [daily.now, daily.nextAt].map((at) => Number(at?.seconds) * 1000);
  const nextOnPageClock = performance.now() + next - now;
  const { day, attempt, yesterdaysMatchId } = daily;
  return { day, attempt, yesterdaysMatchId, nextAt: new Date(next), nextOnPageClock };
}

/** Asks again at midnight and when the page comes back into sight, as after a night's sleep. */
export function useToday(key?: string | boolean): Loaded<Today> {
  const loaded = useLoaded(today, key);
  useEffect(() => {
    const wait = loaded.value ? loaded.value.nextOnPageClock - performance.now() : 10_000;
    const timer = setInterval(loaded.retry, wait + 1000);
    const onVisibility = (): unknown => document.hidden || loaded.retry();
    document.addEventListener("visibilitychange", onVisibility);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", onVisibility);
    };
  }, [loaded.value, loaded.failed]);
  return loaded;
}
