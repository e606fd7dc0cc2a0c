/** The two games, by the names that the page and the score API have for them. */

import { Game } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language";

export const GAME_OF = { spoons: Game.SPOONS, pig: Game.PIG };
export type GameName = keyof typeof GAME_OF;

export const gameNameOf = (game?: Game): GameName => (game === Game.PIG ? "pig" : "spoons");

/** Spoons goes without saying. */
export const titled = (game: GameName, kind: string): string =>
  game === "spoons" ? kind : `${t.games[game]} · ${kind}`;
