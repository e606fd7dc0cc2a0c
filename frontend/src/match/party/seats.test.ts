import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { FriendsTableSchema } from "../../generated/spoons/game/v1/friends_pb";
import { GAME_OF } from "../games";
import { canStart, misfitOf } from "./seats";

// Each person is Here, Away or Watching.
test.each([
  ["spoons", "H", 0, false, undefined],
  ["spoons", "HHHHHHHHHHHHH", 0, false, "pig"],
  ["spoons", "HHHHHHHHHHHHAW", 0, true, undefined],
  ["pig", "HHHHHHHHHHHHH", 0, true, undefined],
  ["pig", "HHW", 0, false, "spoons"],
  ["pig", "H", 1, false, "spoons"],
  ["pig", "HH", 1, true, undefined],
  ["pig", "W", 3, false, undefined],
] as const)(
  "%s with %s and %i bots can start: %s, and is offered %s",
  (game, who, bots, can, other) => {
    const people = [...who].map((one) => ({ away: one === "A", sittingOut: one === "W" }));
    const table = create(FriendsTableSchema, { people, settings: { game: GAME_OF[game], bots } });
    expect([canStart(table), misfitOf(table)?.other]).toEqual([can, other]);
  },
);
