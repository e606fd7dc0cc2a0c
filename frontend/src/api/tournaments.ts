/** A club's tournaments: the latest from the game service, and finished ones from the score API. */

import { Code } from "@connectrpc/connect";
import * as v from "valibot";
import type { TournamentView } from "../generated/spoons/game/v1/tournament_pb";
import { token } from "../identity/token";
import { affinity } from "./affinity";
import { spreadsheetAt } from "./clubs";
import { read, readOrRefusal } from "./game";
import { ifMissing, request } from "./scores";

const [text, number] = [v.string(), v.number()];

const FINISHED = v.object({
  id: text,
  game: v.picklist(["spoons", "pig"]),
  rounds: number,
  started_at: text,
  entrants: number,
  winner: v.nullable(text),
});
const LIST = v.object({ tournaments: v.array(FINISHED) });
const ENTRY = v.object({
  rank: number,
  player_id: text,
  name: text,
  points: number,
  finalist: v.boolean(),
  matches: v.array(v.object({ round: number, match_id: text })),
});
const STANDINGS = v.object({ ...FINISHED.entries, entries: v.array(ENTRY) });

export type Finished = v.InferOutput<typeof FINISHED>;
export type Standings = v.InferOutput<typeof STANDINGS>;

const toItsReplica = (clubId: string, options: object) => ({
  ...options,
  headers: { "spoons-affinity": affinity.firstKeyOf(clubId) },
});

export const tournaments = {
  /** It leaves one that is already on as it is. */
  open: (clubId: string): Promise<unknown> =>
    read((game, options) => game.createTournament({ clubId }, toItsReplica(clubId, options))),
  latest: (clubId: string): Promise<{ view?: TournamentView } | "gone"> =>
    readOrRefusal(
      (game, options) => game.getTournament({ clubId }, toItsReplica(clubId, options)),
      { [Code.NotFound]: "gone" as const },
    ),

  finished: async (club: string): Promise<Finished[]> =>
    (await request(LIST, `clubs/${club}/tournaments`, { as: token() })).tournaments,
  standings: (club: string, id: string): Promise<Standings | undefined> =>
    request(STANDINGS, `clubs/${club}/tournaments/${id}`, { as: token() }).catch(ifMissing),
  spreadsheet: (club: string, id: string): Promise<File> =>
    spreadsheetAt(`clubs/${club}/tournaments/${id}`),
};
