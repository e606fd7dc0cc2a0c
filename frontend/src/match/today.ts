/** What the server says about today's Daily. The browser's own date plays no part. */

import { useLayoutEffect } from "preact/hooks";
import { read } from "../api/game";
import type { Attempt } from "../generated/spoons/game/v1/game_pb";
import figures from "../language/figures.json";
import { type Loaded, useLoaded } from "../loading/loading";

export interface Today {
  day: string;
  attempt: Attempt;
  /** Today's ranked match, once it has been started. */
  matchId: string;
  /** Yesterday's ranked match, if it can still be finished. */
  yesterdaysMatchId: string;
  nextAt: Date;
  /** The same moment on `performance.now()`, which a wrong clock cannot shift. */
  nextOnPageClock: number;
}

export async function askAboutToday(): Promise<Today> {
  const daily = await read((game, options) => game.getDaily({}, options));
  const [now = 0, next = 0] = [daily.now, daily.nextAt].map((at) => Number(at?.seconds) * 1000);
  return { ...daily, nextAt: new Date(next), nextOnPageClock: performance.now() + next - now };
}

/** Daily #1. Shared results carry these numbers, so it can never move. */
const FIRST_DAILY = Date.parse("2025-01-01");

export const dailyNumber = (day: string): number =>
  1 + (Date.parse(day) - FIRST_DAILY) / 86_400_000;

export function boardClosesAt(day: string): Date {
  return new Date(Date.parse(day) + (24 + figures.boardGraceHours) * 3_600_000);
}

const serverNow = (today: Today): number =>
  today.nextAt.getTime() - (today.nextOnPageClock - performance.now());

/** Whether a match that was played then still has its result's screen and its replay. */
export function isKept(playedAt: string, today?: Today): boolean {
  const now = today ? serverNow(today) : Date.now();
  return now - Date.parse(playedAt) < figures.replayDays * 86_400_000;
}

/** By the server's clock. Until it closes, that day has no replays and is not in the archive. */
export function isBoardOpen(day: string, today: Today): boolean {
  return serverNow(today) < boardClosesAt(day).getTime();
}

/** Asks again at midnight and when the page comes back into sight, as after a night's sleep. */
export function useToday(key?: string | boolean): Loaded<Today> {
  const loaded = useLoaded(askAboutToday, key);
  const { value, refresh } = loaded;
  useLayoutEffect(() => {
    if (!value) return;
    const timer = setTimeout(refresh, value.nextOnPageClock - performance.now() + 1000);
    return () => clearTimeout(timer);
  }, [value]);
  // Also while an answer is on its way, which may be from before the sleep.
  useLayoutEffect(() => {
    const onVisibility = (): unknown => document.hidden || refresh();
    document.addEventListener("visibilitychange", onVisibility);
    return () => document.removeEventListener("visibilitychange", onVisibility);
  }, [refresh]);
  return loaded;
}
