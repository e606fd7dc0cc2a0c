import { useLayoutEffect } from "preact/hooks";
import { scores } from "../api/scores";
import type { Named } from "../api/shapes";
import { usePolled } from "../loading/polling";
import { names, noteNames } from "./names";

/** Keeps those players' names fresh, and renders again when they change. */
export function useNames(ids: string[], everyMs: number): ReadonlyMap<string, Named> {
  const load = async () => (ids.length ? scores.names(ids) : null);
  const { value } = usePolled(load, ids.join(), everyMs);
  useLayoutEffect(() => void (value && noteNames(value)), [value]);
  return names.value;
}
