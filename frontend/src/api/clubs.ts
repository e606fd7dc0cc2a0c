/** The score API's routes about clubs. */

import * as v from "valibot";
import { token } from "../identity/token";
import { fetchAs } from "../net/authorized";
import { Failure } from "../net/failure";
import { failureOf, NO_CONTENT, READING_MS } from "../net/json";
import { abortAfter } from "../platform/timeout";
import { addressOf, request } from "./scores";
import { BOARD } from "./shapes";

const [text, number, flag] = [v.string(), v.number(), v.boolean()];

const NICKNAMED = v.object({ player_id: text, name: text });
const MEMBER = v.object({
  ...NICKNAMED.entries,
  organiser: flag,
  nickname_locked: v.optional(flag),
  table: v.nullable(text),
});
const CLUB = v.object({
  code: text,
  name: text,
  open: flag,
  barred: v.nullable(flag),
  id: v.nullable(text),
  nicknames_locked: v.nullish(flag),
  members: v.nullable(v.array(MEMBER)),
  removed: v.nullable(v.array(text)),
  has_key: v.nullish(flag),
});
const KEY = v.object({ key: text });
const CLUB_BOARD = v.object({
  ...BOARD.entries,
  first_day: v.nullable(text),
  last_day: v.nullable(text),
  par: v.nullable(v.object({ points: number, days: number })),
  not_played: v.array(NICKNAMED),
});

export type Member = v.InferOutput<typeof MEMBER>;
export type Club = v.InferOutput<typeof CLUB>;
export type ClubBoard = v.InferOutput<typeof CLUB_BOARD>;

type ClubChange = Partial<Pick<Club, "name" | "open" | "nicknames_locked">> & {
  overrule_filter?: boolean;
};

/** What each of a member's views of a club is given. */
export interface InClubProps {
  club: Club & { id: string; members: Member[] };
  own: Member;
  /** Reads the club again. */
  refresh(): void;
}

/** The code that the API gave for refusing, if it gave one. */
export function refusalOf(error: unknown): string | undefined {
  return (error instanceof Failure && error.problem?.code) || undefined;
}

/** For a read whose refusal is an answer that a screen puts in words. */
export function orRefusal(error: unknown): string | Promise<never> {
  return refusalOf(error) ?? Promise.reject(error);
}

/**
 * A club's code lets anyone in, and proxies log paths and even headers. So a member names a club by
 * its id, which opens nothing for anyone else, and a newcomer sends the code in a body.
 */
const pathOf = (club: string, rest = ""): string => `clubs/${club}${rest}`;

const ask = (method: string, path: string, body?: object): Promise<Club> =>
  request(CLUB, path, { as: token(), method, body });
const tell = (method: string, path: string, body?: object): Promise<void> =>
  request(NO_CONTENT, path, { as: token(), method, body });

export const clubs = {
  create: (name: string, nickname: string, key: string, overrule: boolean): Promise<Club> =>
    ask("POST", "clubs", { name, nickname, idempotency_key: key, overrule_filter: overrule }),
  find: (code: string): Promise<Club> =>
    request(CLUB, "clubs/by-code", { as: token(), method: "POST", body: { code }, stores: false }),
  join: (code: string, nickname: string): Promise<Club> =>
    ask("PUT", "clubs/by-code/members/me", { code, nickname }),

  get: (club: string): Promise<Club> => ask("GET", pathOf(club)),
  change: (club: string, change: ClubChange): Promise<Club> => ask("PATCH", pathOf(club), change),
  replaceCode: (club: string): Promise<Club> => ask("POST", pathOf(club, "/code")),
  delete: (club: string): Promise<void> => tell("DELETE", pathOf(club)),
  makeKey: async (club: string): Promise<string> =>
    (await request(KEY, pathOf(club, "/key"), { as: token(), method: "POST" })).key,
  revokeKey: (club: string): Promise<void> => tell("DELETE", pathOf(club, "/key")),

  renameSelf: (club: string, nickname: string): Promise<Club> =>
    ask("PUT", pathOf(club, "/members/me"), { nickname }),
  leave: (club: string): Promise<void> => tell("DELETE", pathOf(club, "/members/me")),
  rename: (club: string, id: string, nickname: string): Promise<void> =>
    tell("PUT", pathOf(club, `/members/${id}`), { nickname }),
  remove: (club: string, id: string): Promise<void> =>
    tell("DELETE", pathOf(club, `/members/${id}`)),
  readmit: (club: string, id: string): Promise<void> =>
    tell("DELETE", pathOf(club, `/removed/${id}`)),
  setOrganiser: (club: string, id: string, organiser: boolean): Promise<void> =>
    tell(organiser ? "PUT" : "DELETE", pathOf(club, `/organisers/${id}`)),

  offerTable: (club: string, table: string): Promise<Club> =>
    ask("PUT", pathOf(club, "/table"), { code: table }),
  withdrawTable: (club: string): Promise<void> => tell("DELETE", pathOf(club, "/table")),

  board: (club: string, period: string): Promise<ClubBoard> =>
    request(CLUB_BOARD, pathOf(club, `/rankings/${period}`), { as: token() }),

  spreadsheet: (club: string, period: string, by: "member" | "day"): Promise<File> =>
    spreadsheetAt(pathOf(club, `/rankings/${period}`), { by }),
};

/** The service gives a name in UTF-8 after the one in ASCII, if they differ. */
function filenameOf({ headers }: Response): string {
  const [, ascii = "spoons.csv", encoded] =
    /"(.+)"(?:.*''(.+))?/.exec(headers.get("content-disposition") ?? "") ?? [];
  return encoded ? decodeURIComponent(encoded) : ascii;
}

export async function spreadsheetAt(path: string, query = {}): Promise<File> {
  const url = await addressOf(path, { format: "excel", ...query });
  const reply = await fetchAs(token(), url, { signal: abortAfter(READING_MS) });
  const type = reply.headers.get("content-type");
  if (!reply.ok || !type?.startsWith("text/csv")) throw await failureOf(reply);
  return new File([await reply.blob()], filenameOf(reply), { type });
}
