import { expect, test } from "vitest";
import type { Result } from "../api/shapes";
import { suggestedSpeed } from "./way-up";

/** A speed, and deals that were Lost or Survived. */
function played(text: string, number: number): Result {
  const [speed, letters = ""] = text.split(" ");
  const deals = [...letters].map((letter) => ({ survived: letter === "S" }));
  const won = deals.filter((deal) => deal.survived).length === 9;
  const finished = won || letters.split("L").length > 3;
  const mode = speed === "friends" ? speed : "practice";
  return { match_id: `${number}`, mode, speed, deals, won, finished } as Result;
}

test.each([
  [["normal LSLL", "normal LLL"], "slow"],
  [["normal LSLL", "friends SSSSSSSSS", "fast LLL"], "slow"],
  [["slow SSSSLSSSSS", "slow SSSSSSSSS"], "normal"],
  [["normal SSSSSSSSS", "normal SSSSSSSSS"], "fast"],
  [["normal LLL"], undefined],
  [["normal LLL", "normal SSSSSLLL"], undefined],
  [["normal LLL", "normal S"], undefined],
  [["slow LLL", "slow LLL"], undefined],
  [["normal SSSSSSSSS", "slow SSSSSSSSS"], undefined],
  [["slow SSSSSSSSS", "slow LLSSSSSSSSS"], undefined],
  [["fast SSSSSSSSS", "fast SSSSSSSSS"], undefined],
])("after %j it suggests %s", (history, speed) => {
  expect(suggestedSpeed(history.map(played), "0")).toBe(speed);
});

test("a match of the other game is not one of the two", () => {
  const history = Array(2).fill("normal LLL").map(played);
  const mixed = history.map((one, at): Result => ({ ...one, game: at ? "pig" : "spoons" }));
  expect(suggestedSpeed(mixed, "0")).toBeUndefined();
});

test("an older result that is opened again suggests nothing", () => {
  expect(suggestedSpeed(Array(3).fill("normal LLL").map(played), "1")).toBeUndefined();
});
