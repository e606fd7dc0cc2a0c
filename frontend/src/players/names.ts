/** Other players' names. The game service has only their ids, and play never waits for a name. */

import { computed, signal } from "@preact/signals";
import type { Named } from "../api/shapes";

const known = signal<ReadonlyMap<string, Named>>(new Map());
/** At a club's table, its members go by these. */
export const nicknames = signal<readonly Named[]>([]);

const byId = (all: readonly Named[]) => all.map((one) => [one.player_id, one] as const);

export const names = computed(() => new Map([...known.value, ...byId(nicknames.value)]));

export function noteNames(found: Named[]): void {
  known.value = new Map([...known.value, ...byId(found)]);
}
