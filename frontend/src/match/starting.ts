/** Starting a match or a table. */

import { Code } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { affinity } from "../api/affinity";
import { type Ask, call, isTurnedAway, refusalIn } from "../api/game";
import { refuseIfDeleted } from "../api/scores";
import { type Game, Mode, type Speed } from "../generated/spoons/game/v1/table_pb";
import { randomText } from "../identity/token";
import { causeOf } from "../net/failure";
import { go, route } from "../platform/router";
import { pickedFace, type SpeedName } from "../platform/settings";
import { unlockSound } from "../platform/sounds";
import { GAME_OF, type GameName } from "./games";
import { SPEED_OF } from "./speeds";

const PATIENCE_MS = 4000;

export type StartFault = "offline" | "portal" | "busy" | "closed";

export const starting = signal<"idle" | "waiting" | StartFault>("idle");
route.subscribe(() => {
  starting.value = "idle";
});

export function startPractice(speed: SpeedName, game: GameName = "spoons"): void {
  startMatch({ mode: Mode.PRACTICE, speed: SPEED_OF[speed], game: GAME_OF[game] });
}

/** The server's today: the browser's own date plays no part. */
export function startDaily(): void {
  startMatch({ mode: Mode.DAILY });
}

/** Goes back to that day's match, if one was left unfinished. */
export function startPastDaily(day: string): void {
  const request = { mode: Mode.DAILY, day, idempotencyKey: randomText() };
  void start(async (game, options) => {
    const begun = (await game.listUnfinished({}, options)).matches.find((one) => one.day === day);
    return `match/${(begun ?? (await game.startMatch(request, options))).matchId}`;
  });
}

export function startChallenge(challenge: string): void {
  startMatch({ mode: Mode.PRACTICE, challenge });
}

export function startTable(clubId?: string): void {
  const request = { clubId, face: pickedFace.get(), idempotencyKey: randomText() };
  void start(async (game, options) => {
    const code = (await game.createTable(request, options)).table?.code ?? "";
    return `table/${code}`;
  });
}

function startMatch(wanted: { mode: Mode; speed?: Speed; game?: Game; challenge?: string }): void {
  const request = { ...wanted, idempotencyKey: randomText() };
  void start(async (game, options) => `match/${(await game.startMatch(request, options)).matchId}`);
}

/** `make` gives the address of what it has started. */
async function start(make: Ask<string>): Promise<void> {
  if (starting.value === "waiting") return;
  unlockSound();
  starting.value = "waiting";
  // A late reply must not pull the player off a screen that they have gone to since.
  const from = route.value;
  try {
    await refuseIfDeleted();
    const path = await call(
      (game, options) => make(game, options).catch(tryElsewhereNext),
      PATIENCE_MS,
    );
    if (route.value !== from) return;
    // Back leads to where the player came from, and not through every finished match.
    go(path, { replace: ["match", "learn", "table"].includes(from.parts[0] ?? "") });
    starting.value = "idle";
  } catch (error) {
    if (route.value === from) starting.value = faultOf(error);
  }
}

function faultOf(error: unknown): StartFault | "idle" {
  if (causeOf(error) === "deleted") return "idle";
  if (refusalIn(error, { [Code.OutOfRange]: true })) return "closed";
  if (isTurnedAway(error)) return "busy";
  return causeOf(error) === "portal" ? "portal" : "offline";
}

export function tryElsewhereNext(error: unknown): never {
  if (isTurnedAway(error)) affinity.moveOn();
  throw error;
}
