/**
 * The matches whose pause waits for a press. The server saves that too. This copy covers a pause
 * that never reached it.
 */

import { remembered } from "../../platform/storage";

const MOST = 10;

const stored = remembered<string>("paused");

export const heldPauses = {
  has: (matchId: string): boolean => stored.value.split(",").includes(matchId),
  note(matchId: string, held: boolean): void {
    if (held === heldPauses.has(matchId)) return;
    const others = stored.value.split(",").filter((id) => id && id !== matchId);
    stored.value = (held ? [matchId, ...others] : others).slice(0, MOST).join();
  },
};
