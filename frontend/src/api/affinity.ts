/**
 * What a proxy hashes to pick a game replica. With no key it uses the token, so a player's calls
 * all reach one replica, which then has their match. Any replica would answer, only less cheaply.
 */

import { randomText } from "../identity/token";

let table = "";
let moves = 0;
const own = randomText();

export const affinity = {
  addTo(headers: Headers): void {
    if (table || moves) headers.set("spoons-affinity", `${table || own}-${moves}`);
  },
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
