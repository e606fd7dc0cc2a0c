/** Whoever sent the link to today's Daily, and their score. The link itself holds only their id. */

import { scores } from "../api/scores";
import type { Named, NamedResult } from "../api/shapes";
import figures from "../language/figures.json";
import { remembered } from "../platform/storage";

const stored = remembered<string>("rival");

/** The last whose link the player opened. It holds for that day's Daily alone. */
export const rival = {
  note(id: string, day: string): void {
    stored.value = `${id} ${day}`;
  },
  on(day: string): string {
    const [id = "", noted] = stored.value.split(" ");
    return noted === day ? id : "";
  },
};

export interface Rival extends Named {
  /** Those on the boards, the latest first. An unranked or held one is no score to beat. */
  dailies: NamedResult[];
}

/** Null for someone who is unknown, hidden or deleted. */
export async function rivalOf(id: string): Promise<Rival | null> {
  const player = id && (await scores.player(id));
  if (!player) return null;
  const { results } = await scores.history(id, { ranked: "true", limit: figures.replayDays });
  return { ...player, dailies: results.map((result) => ({ ...player, ...result })) };
}
