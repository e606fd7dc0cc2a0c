import { signal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** Milliseconds left until a moment on `performance.now()`, renewed as each second runs out. */
export function useTimeLeft(until: number): number {
  const [, tick] = useState(0);
  const left = Math.max(0, until - performance.now());
  useLayoutEffect(() => {
    if (left === 0) return;
    const timer = setTimeout(() => tick((count) => count + 1), (left % 1000) + 1);
    return () => clearTimeout(timer);
  });
  return left;
}

const GUARD_MS = 900;

/** The moment on `performance.now()` until which a press may be a late reach for a spoon. */
export const reachesUntil = signal(0);

/** False at first, so that a player who is still tapping cannot dismiss what has just appeared. */
export function useArmed(): boolean {
  const [isShown, reachingMs] = [useShownFor(GUARD_MS), useTimeLeft(reachesUntil.value)];
  return isShown && !reachingMs;
}

/** Whether the component has been there that long. */
export function useShownFor(ms: number): boolean {
  const [until] = useState(() => performance.now() + ms);
  return useTimeLeft(until) === 0;
}

/** For a field that the player has just asked for. Typing then replaces what it holds. */
export function useFocus(wanted: boolean): RefObject<HTMLInputElement | null> {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!wanted) return;
    field.current?.focus();
    field.current?.select();
  }, []);
  return field;
}
