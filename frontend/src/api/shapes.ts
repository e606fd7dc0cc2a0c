/** What the score API answers, as far as the page reads it. */

import * as v from "valibot";

const [text, number, flag] = [v.string(), v.number(), v.boolean()];

export const NAMED = v.object({ player_id: text, name: text, name_generated: flag });
export const NAMES = v.object({ names: v.array(NAMED) });
export const ADDED = v.object({ ...NAMES.entries, unknown: v.array(text) });

const ENTRY = v.object({ ...NAMED.entries, rank: number, points: number, play_ms: number });

const PAR = v.nullish(v.object({ points: number }));

export const BOARD = v.object({
  period: text,
  total: number,
  closed: flag,
  par: PAR,
  entries: v.array(ENTRY),
  next_cursor: v.nullable(text),
  previous_cursor: v.nullable(text),
});

export const DISTRIBUTION = v.object({
  total: number,
  buckets: v.array(v.object({ points: number, players: number })),
});

export const PLAYER = v.object({
  ...NAMED.entries,
  matches_played: number,
  matches_won: number,
  best_points: number,
  dailies_played: number,
  current_streak: number,
  longest_streak: number,
});

const MEMBERSHIP = v.object({
  id: text,
  code: text,
  name: text,
  nickname: text,
  organiser: flag,
  last_organiser: flag,
});

export const ME = v.object({
  ...PLAYER.entries,
  hidden: flag,
  can_choose_name: flag,
  deleted: flag,
  clubs: v.array(MEMBERSHIP),
});

const FEAT = v.picklist(["deal_survived", "four_of_a_kind_grab", "match_won"]);

export const RESULT = v.object({
  match_id: text,
  mode: v.picklist(["daily", "practice", "friends"]),
  // While a release is rolled out, a replica of the one before may answer without it.
  game: v.optional(v.picklist(["spoons", "pig"]), "spoons"),
  seat: number,
  day: v.nullable(text),
  ranked: flag,
  held: flag,
  voided: flag,
  speed: v.picklist(["slow", "normal", "fast"]),
  started_at: text,
  play_ms: number,
  finished: flag,
  won: flag,
  points: number,
  lines: v.array(v.object({ feat: FEAT, count: number, each: number, points: number })),
  deals: v.array(v.object({ survived: flag, four_of_a_kind_grab: flag })),
});

export const RESULTS = v.object({
  results: v.array(v.object({ ...NAMED.entries, ...RESULT.entries })),
});

export const FIRST_ANSWER = v.object({ first: v.nullable(RESULT) });

export const HISTORY = v.object({ results: v.array(RESULT), next_cursor: v.nullable(text) });

const TIMED = { par: PAR, reaction_ms: v.nullable(number), pass_ms: v.nullable(number) };

export const OWN_RESULT = v.object({ ...TIMED, bests: v.array(text) });

const DAILY = v.object({ match_id: text, ranked: flag, points: number });
const DAY = v.object({ ...TIMED, day: text, daily: v.nullable(DAILY) });
export const DAYS = v.object({ days: v.array(DAY) });

const ANSWERED = v.object({ match_id: text, answers: number });
export const CHALLENGES = v.object({ challenges: v.array(ANSWERED) });

export type Named = v.InferOutput<typeof NAMED>;
export type Added = v.InferOutput<typeof ADDED>;
export type Entry = v.InferOutput<typeof ENTRY>;
export type Board = v.InferOutput<typeof BOARD>;
export type Distribution = v.InferOutput<typeof DISTRIBUTION>;
export type Player = v.InferOutput<typeof PLAYER>;
export type OwnResult = v.InferOutput<typeof OWN_RESULT>;
export type Day = v.InferOutput<typeof DAY>;
export type Me = v.InferOutput<typeof ME>;
export type Feat = v.InferOutput<typeof FEAT>;
export type Result = v.InferOutput<typeof RESULT>;
export type NamedResult = Named & Result;
export type History = v.InferOutput<typeof HISTORY>;
export type Answered = v.InferOutput<typeof ANSWERED>;
