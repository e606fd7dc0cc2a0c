/** Takes the place of `identity/token`. Each load of a frame is a new player. */

import type * as real from "../../identity/token";

export const randomText: typeof real.randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => (byte % 16).toString(16)).join(
    "",
  );

const own = randomText();

export const token: typeof real.token = () => own;
