import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { DealResultSchema, Ending } from "../../generated/spoons/game/v1/table_pb";
import { placingsOf } from "./standings";

/** Each deal is its seats in order: the first had four of a kind, and the last lost. */
function places(ending: Ending, played: string, lives: number[], winner?: number): string {
  const deals = played.split(" ").map((order) => {
    const seats = [...order].map(Number);
    const grabs = seats.slice(0, -1).map((seat, at) => ({ seat, fourOfAKind: at === 0 }));
    return create(DealResultSchema, { grabs, loser: seats.at(-1) });
  });
  const placings = placingsOf({ ending, winner, lives, deals });
  return placings.map(({ seat, place = "-" }) => `${place}:${"ABCD"[seat]}`).join(" ");
}

test("last in goes by who lasted", () => {
  expect(places(Ending.LAST_IN, "0231 230 32", [0, 0, 0, 1], 3)).toBe("1:D 2:C 3:A 4:B");
});

test("first out goes by points, so neither lives nor being out decides a place", () => {
  expect(places(Ending.FIRST_OUT, "1230 1230 0231 0231 1230", [0, 1, 3, 3], 1)).toBe(
    "1:B 2:A 2:C 2:D",
  );
});

test("of two with the most points, the server's winner alone is first", () => {
  expect(places(Ending.FIRST_OUT, "0123 1023", [2, 2, 2, 0], 1)).toBe("1:B 2:A 3:C 4:D");
});

test("a match that was ended early places nobody who was still in, but the bell places all", () => {
  expect(places(Ending.FIRST_OUT, "2013", [2, 2, 2, 1])).toBe("-:C -:A -:B -:D");
  expect(places(Ending.BELL, "2013", [1, 1, 1, 1])).toBe("1:C 2:A 2:B 4:D");
});
