import type { RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

export interface Loaded<T> {
  value?: T;
  failed: boolean;
  retry(): void;
}

/** Runs `load` now and whenever `key` changes. On a retry the last value stays until the next. */
export function useLoaded<T>(
  load: () => Promise<T>,
  key: string | number | boolean = "",
): Loaded<T> {
  const [tries, setTries] = useState(0);
  const [result, setResult] = useState<{ key: unknown; value?: T; failed?: boolean }>({ key });
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setResult({ key, value }),
      () => wanted && setResult({ key, failed: true }),
    );
    return () => {
      wanted = false;
    };
  }, [key, tries]);
  const current = result.key === key ? result : undefined;
  const retry = (): void => setTries((count) => count + 1);
  return { value: current?.value, failed: current?.failed ?? false, retry };
}

/** Milliseconds left until a moment on `performance.now()`, renewed as each second runs out. */
export function useTimeLeft(until: number): number {
  const [, tick] = useState(0);
  const left = Math.max(0, until - performance.now());
  useEffect(() => {
    if (left === 0) return;
    const timer = setTimeout(() => tick((count) => count + 1), (left % 1000) + 1);
    return () => clearTimeout(timer);
  });
  return left;
}

const GUARD_MS = 900;

/** False at first, so that a player who is still tapping cannot dismiss what has just appeared. */
export function useArmed(): boolean {
  const [armedAt] = useState(() => performance.now() + GUARD_MS);
  return useTimeLeft(armedAt) === 0;
}

/** For a field that the player has just asked for. Typing then replaces what it holds. */
export function useFocus(wanted: boolean): RefObject<HTMLInputElement | null> {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!wanted) return;
    field.current?.focus();
    field.current?.select();
  }, []);
  return field;
}
