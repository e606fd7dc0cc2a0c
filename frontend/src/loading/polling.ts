/** Loading for a screen that keeps itself up to date. */

import { useLayoutEffect, useMemo } from "preact/hooks";
import { token } from "../identity/token";
import { type Loaded, useLoaded } from "./loading";

/**
 * Asks again that long after each answer, while the page is in sight. Through a failure, which the
 * screen's frame owns up to, it keeps the last answer. An answer that is a string is a refusal, and
 * ends the asking, as does an `everyMs` of 0.
 */
export function usePolled<T>(load: () => Promise<T>, key: string, everyMs: number): Loaded<T> {
  const loaded = useLoaded(load, key);
  const last = useMemo<{ value?: T }>(() => ({}), [key, token()]);
  const { value, refresh } = loaded;
  last.value = value ?? last.value;
  useLayoutEffect(() => {
    if (!everyMs || !value || typeof value === "string") return;
    const timer = setInterval(() => {
      if (document.hidden) return;
      clearInterval(timer);
      refresh();
    }, everyMs);
    return () => clearInterval(timer);
  }, [value, everyMs]);
  return { ...loaded, value: last.value };
}
