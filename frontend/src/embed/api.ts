/** What a frame reads of the score API. None of it is about a player. */

import * as v from "valibot";
import { BOARD } from "../api/shapes";
import { config } from "../net/config";
import { Failure } from "../net/failure";
import { readJson } from "../net/json";

const [text, number] = [v.string(), v.number()];

const SITE = v.object({ names: text });
const CLUB_BOARD = v.object({
  ...v.pick(BOARD, ["period", "total", "closed"]).entries,
  club_name: text,
  first_day: v.nullable(text),
  last_day: v.nullable(text),
  par: v.nullable(v.object({ points: number, days: number })),
  entries: v.array(v.object({ rank: number, name: text, points: number })),
  not_played: v.array(v.object({ name: text })),
});

export type ClubBoard = v.InferOutput<typeof CLUB_BOARD>;
export type Refusal = "wrongKey" | "noSuchPeriod" | "notInPublic";

async function get<T>(shape: v.GenericSchema<unknown, T>, path: string, headers = {}): Promise<T> {
  const url = `${(await config()).scoresUrl}/api/v1/${path}`;
  return readJson(shape, (signal) => fetch(url, { signal, headers }));
}

function orRefusal(error: unknown): Refusal {
  const problem = error instanceof Failure ? error.problem : undefined;
  if (problem?.code === "wrong_club_key") return "wrongKey";
  if (problem?.status === 400 || problem?.status === 404) return "noSuchPeriod";
  throw error;
}

export const publicBoard = (period: string): Promise<v.InferOutput<typeof BOARD> | Refusal> =>
  get(BOARD, `rankings/${encodeURIComponent(period)}`).catch(orRefusal);

/** An operator who allows only generated names wants no typed one in public. */
export async function clubBoard(
  key: string,
  period: string,
  isPublic: boolean,
): Promise<ClubBoard | Refusal> {
  if (isPublic && (await get(SITE, "site")).names !== "free") return "notInPublic";
  const path = `clubs/${key.split(".")[0]}/rankings/${encodeURIComponent(period)}`;
  return get(CLUB_BOARD, path, { "spoons-club-key": key }).catch(orRefusal);
}
