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
  if (/^\w+$/.test(kept)) return kept;
  const made = randomText();
  write("affinity", made);
  return made;
}

/**
 * The key ends up in a proxy's log, and a code takes a seat. So this is 12 bits of the code's
 * FNV-1a hash: enough to spread tables over replicas, and too few to work the code out from.
 */
function bucketOf(code: string): string {
  let hash = 0x811c9dc5;
  for (const letter of code) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return `table${hash >>> 20}`;
}

export const affinity = {
  key: (): string => `${table ? bucketOf(table) : own()}-${moves}`,
  /** For a call about a club from a screen that keeps its own key. */
  firstKeyOf: (club: string): string => `${bucketOf(club)}-0`,
  /** Friends all get the same key from their table's code, or their club's id, and so meet on one replica. Empty for playing alone. */
  joinTable(code: string): void {
    if (code !== table) moves = 0;
    table = code;
  },
  /** For when the replica that the key leads to is full, stopping or frozen. */
  moveOn(): void {
    moves++;
  },
};
