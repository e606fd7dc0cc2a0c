/** Why a request got no usable answer, in terms that a player can act on. */

import { Code, ConnectError } from "@connectrpc/connect";

export type Cause =
  | "offline"
  | "slow"
  | "down"
  | "busy"
  /** Something that is not Spoons answered, such as a Wi-Fi's sign-in page. */
  | "portal"
  /** Spoons found the request wrong, so asking again would not help. */
  | "refused"
  /** The player was deleted on another device, and a new one has taken their place here. */
  | "deleted";

/** What the score API said. Nothing that stands in front of it answers in this shape. */
export interface Problem {
  status: number;
  code: string | null;
  field?: string | null;
}

export class Failure extends Error {
  constructor(
    readonly why: Cause,
    readonly problem?: Problem,
  ) {
    super(why);
  }
}

const BY_CODE: Partial<Record<Code, Cause>> = {
  [Code.Unknown]: "offline",
  [Code.Canceled]: "slow",
  [Code.DeadlineExceeded]: "slow",
  [Code.ResourceExhausted]: "busy",
};

export function causeOf(error: unknown): Cause {
  const { code, cause } = ConnectError.from(error);
  return cause instanceof Failure ? cause.why : (BY_CODE[code] ?? "down");
}

/** For a reply that is not of the shape that Spoons gives. */
export function foreignReply({ status }: Response): Failure {
  if (status === 429) return new Failure("busy");
  return new Failure(status < 400 || status === 511 ? "portal" : "down");
}
