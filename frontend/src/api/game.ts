/** The game service, over gRPC-Web. */

import { type Client, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcWebTransport } from "@connectrpc/connect-web";
import { GameService } from "../generated/spoons/game/v1/game_pb";
import { token } from "../identity/token";
import { fetchAs } from "../net/authorized";
import { config } from "../net/config";
import { foreignReply } from "../net/failure";
import { READING_MS } from "../net/json";
import { abortAfter } from "../platform/timeout";
import { affinity } from "./affinity";

export type Game = Client<typeof GameService>;
/** One try at a call. */
export type Ask<T> = (game: Game, options: { signal?: AbortSignal }) => Promise<T>;

// Unknown is what a failed fetch becomes, and Canceled what a try that ran out of time does.
const WORTH_RETRYING = [
  Code.Unknown,
  Code.Canceled,
  Code.DeadlineExceeded,
  Code.Unavailable,
  Code.ResourceExhausted,
  Code.DataLoss,
];
const TRIES = 3;
/** What a proxy answers for a replica that is full or gone. The client makes these Unavailable. */
const FOR_A_REPLICA = [429, 502, 503, 504];

let client: Game | undefined;

async function send(url: string, init?: RequestInit): Promise<Response> {
  // A page that is closing must still get its last word out.
  const reply = await fetchAs(token(), url, { ...init, keepalive: url.endsWith("/Unwatch") });
  const isGrpc = reply.headers.get("content-type")?.startsWith("application/grpc");
  if (isGrpc || FOR_A_REPLICA.includes(reply.status)) return reply;
  throw foreignReply(reply);
}

export async function game(): Promise<Game> {
  const { gameUrl } = await config();
  client ??= createClient(
    GameService,
    createGrpcWebTransport({
      baseUrl: gameUrl,
      fetch: (url, init) => send(`${url}`, init),
      interceptors: [
        (next) => (request) => {
          if (!request.header.has("spoons-affinity"))
            request.header.set("spoons-affinity", affinity.key());
          return next(request);
        },
      ],
    }),
  );
  return client;
}

/** Whether a replica that was reached, or nginx on its behalf, said "not now". */
export function isTurnedAway(error: unknown): boolean {
  const { code } = ConnectError.from(error);
  return code === Code.Unavailable || code === Code.ResourceExhausted;
}

/** Whether a replica could not read a match. During an update, a newer one may be able to. */
export function isUnreadable(error: unknown): boolean {
  return ConnectError.from(error).code === Code.DataLoss;
}

/** Every call is safe to repeat, and no proxy repeats a POST, so the page does. */
export async function call<T>(make: Ask<T>, patienceMs: number): Promise<T> {
  for (let tried = 1; ; tried++) {
    try {
      return await make(await game(), { signal: abortAfter(patienceMs) });
    } catch (error) {
      if (isUnreadable(error)) affinity.moveOn();
      if (tried === TRIES || !WORTH_RETRYING.includes(ConnectError.from(error).code)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100 * tried));
    }
  }
}

/** For what a screen shows. All of its tries together last no longer than one read of the score API. */
export function read<T>(make: Ask<T>): Promise<T> {
  const signal = abortAfter(READING_MS);
  return call((game) => make(game, { signal }), READING_MS);
}

/** Only a status that the service sent is a refusal. A reply that was cut short gets a code too. */
export function refusalIn<R>(error: unknown, refusals: Partial<Record<Code, R>>): R | undefined {
  const { code, metadata } = ConnectError.from(error);
  return metadata.has("grpc-status") ? refusals[code] : undefined;
}

/** For a read where some refusals are answers that a screen puts in words. */
export function readOrRefusal<T, R extends string>(
  make: Ask<T>,
  refusals: Partial<Record<Code, R>>,
): Promise<T | R> {
  return read(make).catch((error) => refusalIn(error, refusals) ?? Promise.reject(error));
}
