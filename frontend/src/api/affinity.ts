/**
 * What a proxy hashes to pick a game replica. With no key it uses the token, so a player's calls
 * all reach one replica, which then has their match. Any replica would answer, only less cheaply.
 */

import { randomText } from "../identity/token";

let key = "";

export const affinity = {
  addTo(headers: Headers): void {
    if (key) headers.set("spoons-affinity", key);
  },
  /** For when the replica that the key leads to is full, stopping or frozen. */
  moveOn(): void {
    key = randomText();
  },
};
