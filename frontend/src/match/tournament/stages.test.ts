import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { TournamentSchema } from "../../generated/spoons/game/v1/tournament_pb";
import { leadersOf } from "./stages";

/** The points of those who are shown, given everyone's, of whom `waiting` have yet to play. */
function shown(all: number[], { sent = all.length, waiting = 0 } = {}): number[] {
  const placed = all.map((points) => ({ points, rank: all.indexOf(points) + 1 }));
  const entrants = [...placed.slice(0, sent), ...Array(waiting).fill({})];
  const tournament = create(TournamentSchema, { entrants, entrantCount: all.length + waiting });
  return leadersOf(tournament).map((one) => one.points);
}

test.each([
  ["nobody before any points", [0, 0, 0, 0], []],
  ["the only entrant", [100], [100]],
  ["not the last of three", [300, 200, 100], [300, 200]],
  ["none who are last together", [300, 100, 100, 100], [300]],
  ["four of six, as the final takes", [6, 5, 4, 3, 2, 1], [6, 5, 4, 3]],
  ["the upper half of ten", [10, 9, 8, 7, 6, 5, 4, 3, 2, 1], [10, 9, 8, 7, 6]],
])("the room is shown %s", (_, all, leaders) => {
  expect(shown(all)).toEqual(leaders);
});

test("a late arrival does not make room for whoever is last", () => {
  expect(shown([300, 200, 100], { waiting: 9 })).toEqual([300, 200]);
});

test("a phone does not take the last that it was sent for the last of all", () => {
  expect(shown([10, 9, 8, 7, 6, 5, 4, 3, 2, 1], { sent: 5 })).toEqual([10, 9, 8, 7, 6]);
});
