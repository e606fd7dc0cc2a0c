/**
 * What a proxy hashes to pick a game replica, so that a player's calls all reach the one that has
 * their match. Any replica would answer, only less cheaply. The key is never the token.
 */

import { randomText } from "../identity/token";
import { read, write } from "../platform/storage";

let table = "";
let moves = 0;

/** Kept, so that a reload comes back to the same replica. */
function own(): string {
  const kept = read("affinity");
  if (kept && /^\w+$/.test(kept)) return kept;
  const made = randomText();
  write("affinity", made);
  return made;
}

export const affinity = {
  key: (): string => `${table || own()}-${moves}`,
  /** Friends all use their table's code, and so meet on one replica. Empty for playing alone. */
  joinTable(code: string): void {
    if (code !== table) moves = 0;
    table = code;
  },
  /** For when the replica that the key leads to is full, stopping or frozen. */
  moveOn(): void {
    moves++;
  },
};
