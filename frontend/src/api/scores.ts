/** The score API, as far as the page uses it. */

import type { GenericSchema } from "valibot";
import { forgetDeleted } from "../identity/players";
import { token } from "../identity/token";
import { fetchAs } from "../net/authorized";
import { config } from "../net/config";
import { credentials } from "../net/connection";
import { Failure } from "../net/failure";
import { NO_CONTENT, readJson } from "../net/json";
import { settledToken } from "../net/player-cookie";
import * as shapes from "./shapes";

type Query = Record<string, string | number | null | undefined>;

interface Options {
  query?: Query;
  method?: string;
  body?: object;
  /** The token to send, for a route about the caller. */
  as?: string;
  /** Whether it may store something as the caller. By default its method says. */
  stores?: boolean;
}

const STORING = ["POST", "PUT", "PATCH"];
/** With no word by then, play goes on, since it must not need the score service. */
const CHECKING_MS = 2500;

export async function addressOf(path: string, query: Query = {}): Promise<string> {
  const given = Object.entries(query).filter(([, value]) => value);
  const search = given.length ? `?${new URLSearchParams(given as string[][])}` : "";
  return `${(await config()).scoresUrl}/api/v1/${path}${search}`;
}

export async function request<T>(
  shape: GenericSchema<unknown, T>,
  path: string,
  { query, method = "GET", body, as, stores = STORING.includes(method) }: Options = {},
): Promise<T> {
  if (as && stores) await refuseIfDeleted(as);
  const url = await addressOf(path, query);
  return readJson(shape, (signal) => {
    // Checked again each time, so that a player sees their own result or new name at once.
    const init = {
      method,
      body: body && JSON.stringify(body),
      cache: "no-cache",
      signal,
    } as const;
    return as !== undefined
      ? fetchAs(as, url, init)
      : fetch(url, { ...init, credentials: credentials() });
  });
}

export function ifMissing(error: unknown): undefined {
  if (!(error instanceof Failure && error.problem?.status === 404)) throw error;
}

async function me(as = token()): Promise<shapes.Me> {
  const asked = as || (await settledToken());
  const found = await request(shapes.ME, "me", { as: asked });
  if (found.deleted) forgetDeleted(asked);
  return found;
}

/** Goes before anything that stores something, which would bring a deleted player's id back. */
export function refuseIfDeleted(as = token()): Promise<void> {
  return new Promise((resolve, reject) => {
    me(as).then(
      ({ deleted }) => (deleted ? reject(new Failure("deleted")) : resolve()),
      () => resolve(),
    );
    setTimeout(resolve, CHECKING_MS);
  });
}

export const scores = {
  me,
  rename: (name: string | null): Promise<shapes.Me> =>
    request(shapes.ME, "me", { as: token(), method: "PATCH", body: { name } }),
  deletePlayer: (as: string): Promise<void> => request(NO_CONTENT, "me", { as, method: "DELETE" }),

  friends: async (as: string): Promise<shapes.Named[]> =>
    (await request(shapes.NAMES, "me/friends", { as })).names,
  addFriends: (as: string, players: string[]): Promise<shapes.Added> =>
    request(shapes.ADDED, "me/friends", { as, method: "POST", body: { players } }),
  removeFriend: (id: string): Promise<void> =>
    request(NO_CONTENT, `me/friends/${id}`, { as: token(), method: "DELETE" }),
  names: async (ids: string[]): Promise<shapes.Named[]> =>
    (await request(shapes.NAMES, "names", { query: { players: ids.join() } })).names,

  match: async (matchId: string): Promise<shapes.NamedResult[]> =>
    (await request(shapes.RESULTS, `results/${matchId}`).catch(ifMissing))?.results ?? [],
  soloResult: async (matchId: string): Promise<shapes.NamedResult | undefined> =>
    (await scores.match(matchId))[0],
  // A hidden player's record is given to their own token alone.
  result: (matchId: string, id: string): Promise<shapes.Result | undefined> =>
    request(shapes.RESULT, `results/${matchId}/players/${id}`, { as: token() }).catch(ifMissing),
  history: (id: string, query: Query): Promise<shapes.History> =>
    request(shapes.HISTORY, `players/${id}/results`, { as: token(), query }),

  ownResult: (matchId: string): Promise<shapes.OwnResult | undefined> =>
    request(shapes.OWN_RESULT, `me/results/${matchId}`, { as: token() }).catch(ifMissing),
  days: async (query: Query): Promise<shapes.Day[]> =>
    (await request(shapes.DAYS, "me/days", { as: token(), query })).days,
  player: (id: string): Promise<shapes.Player | undefined> =>
    request(shapes.PLAYER, `players/${id}`, { as: token() }).catch(ifMissing),
  report: (id: string, about: string): Promise<void> =>
    request(NO_CONTENT, `players/${id}/reports`, { as: token(), method: "POST", body: { about } }),

  answersTo: async (matchId: string): Promise<shapes.NamedResult[]> =>
    (await request(shapes.RESULTS, `challenges/${matchId}`)).results,
  /** The only one of the player's answers to that challenge that counts. */
  firstAnswer: async (matchId: string): Promise<shapes.Result | null> =>
    (await request(shapes.FIRST_ANSWER, `me/answers/${matchId}`, { as: token() })).first,
  answeredChallenges: async (): Promise<shapes.Answered[]> =>
    (await request(shapes.CHALLENGES, "me/challenges", { as: token() })).challenges,

  board: (period: string, query: Query): Promise<shapes.Board> =>
    request(shapes.BOARD, `rankings/${period}`, { query }),
  distribution: (period: string): Promise<shapes.Distribution> =>
    request(shapes.DISTRIBUTION, `rankings/${period}/distribution`),
};
