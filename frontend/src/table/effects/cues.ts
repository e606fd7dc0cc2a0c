/** Which sound a happening makes. Another seat's grab makes none while it is for the viewer to notice. */

import { Game, Phase } from "../../generated/spoons/game/v1/table_pb";
import type { Happening } from "../../match/seating";
import { isSafe, justEnded, type TableState } from "../../match/table-state";
import type { CueName } from "../../platform/synth/cues";
import { bestSet } from "../hand/set";

const SETS: Record<number, CueName> = { 2: "pair", 3: "three", 4: "four" };

export function cueOf(happening: Happening, state: TableState): CueName | undefined {
  if (happening.kind === "passed") return "pass";
  const { event, before } = happening;
  const { table } = state;
  const isPig = table.game === Game.PIG;
  switch (event.case) {
    case "cardPickedUp": {
      if (event.value.seat !== table.viewer) return undefined;
      const { length } = bestSet(state);
      return (before && length > bestSet(before).length && SETS[length]) || "arrive";
    }
    case "spoonTaken":
      if (!table.spoonsLeft) return isPig ? "lastNose" : "lastSpoon";
      if (event.value.seat === table.viewer) return isPig ? "ownNose" : "ownSpoon";
      return isSafe(table) ? (isPig ? "nose" : "spoon") : undefined;
    case "grabBarred":
      return event.value.earlyReach ? "early" : undefined;
    case "snapshot":
      return before && cueOfSnapshot(state, before);
    default:
      return undefined;
  }
}

/** Only for a change that was seen to happen, and not for one that a new stream reports. */
function cueOfSnapshot({ table }: TableState, { table: before }: TableState): CueName | undefined {
  if (before.phase === Phase.DEAL_OVER && table.countdownMs && !table.resuming) return "deal";
  const result = justEnded(table);
  if (!result || before.phase !== Phase.SCRAMBLE || before.spoonsLeft) return undefined;
  if (table.viewer !== undefined && table.winner === table.viewer) return "won";
  if (!table.hand.length) return undefined;
  if (result.loser === table.viewer) return "lost";
  return result.grabs[0]?.seat === table.viewer ? "struck" : "survived";
}
