/** Takes the place of `net/authorized`. It sets no cookie, which another site's frame may not. */

import type * as real from "../../net/authorized";
import { credentials } from "../../net/connection";

export const fetchAs: typeof real.fetchAs = (token, address, init) => {
  const headers = new Headers(init.headers);
  headers.set("authorization", `Bearer ${token}`);
  return fetch(address, { ...init, headers, credentials: credentials() });
};
