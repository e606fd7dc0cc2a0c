/** Takes the place of `platform/storage` in a frame, which keeps nothing past a reload. */

import { signal } from "@preact/signals";
import type * as real from "../../platform/storage";

const kept = new Map<string, string>();

export const read: typeof real.read = (key) => kept.get(key) ?? "";

export const write: typeof real.write = (key, value) => void kept.set(key, value);

export const remembered: typeof real.remembered = <T extends string>(
  _key: string,
  known?: readonly T[],
) => signal((known?.[0] ?? "") as T);
