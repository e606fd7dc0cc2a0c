import { useLayoutEffect } from "preact/hooks";
import { Game, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import type { Session } from "../../match/session/session";
import { isShared } from "../../match/table-state";
import { knowsPig } from "../../platform/settings";

export function isFirstPig({ game, results }: Snapshot): boolean {
  return game === Game.PIG && knowsPig.value === "no" && !results.length;
}

/** A countdown is too short to read a rule in, so a solo match waits behind it. */
export function usePauseForTheRule(session: Session): void {
  const table = session.state.value?.table;
  const isDue = Boolean(table && !isShared(table.mode) && !table.pause && isFirstPig(table));
  useLayoutEffect(() => void (isDue && session.pause()), [isDue]);
}
