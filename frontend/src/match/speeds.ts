/** The bots' speeds, by the names that the page has for them. */

import { Speed } from "../generated/spoons/game/v1/table_pb";
import { SPEEDS, type SpeedName } from "../platform/settings";

export const SPEED_OF: Record<SpeedName, Speed> = {
  slow: Speed.SLOW,
  normal: Speed.NORMAL,
  fast: Speed.FAST,
};

export function speedNameOf(speed?: Speed): SpeedName {
  return SPEEDS.find((name) => SPEED_OF[name] === speed) ?? "normal";
}
