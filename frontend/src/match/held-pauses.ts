/** The matches whose pause waits for a press. The server forgets that when it puts a match away. */

import { remembered } from "../platform/storage";

const MOST = 10;

const stored = remembered<string>("paused");

export const heldPauses = {
  has: (matchId: string): boolean => stored.value.split(",").includes(matchId),
  note(matchId: string, held: boolean): void {
    if (held === heldPauses.has(matchId)) return;
    const others = stored.value.split(",").filter((id) => id && id !== matchId);
    stored.set((held ? [matchId, ...others] : others).slice(0, MOST).join());
  },
};
