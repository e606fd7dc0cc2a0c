import { create } from "@bufbuild/protobuf";
import { expect, test, vi } from "vitest";
import type { Result } from "../../../api/shapes";
import { DealReviewSchema, FactKind } from "../../../generated/spoons/game/v1/coach_pb";
import { asText, bestGrab, pathOf, type Summary } from "./summary";

vi.stubGlobal("navigator", { languages: ["en-GB"] });

const FACTS = [
  { kind: FactKind.FIRST_SPOON },
  { kind: FactKind.REACTED, reactionMs: 620 },
  { kind: FactKind.REACTED, reactionMs: 410 },
  { kind: FactKind.LATE, reactionMs: 300 },
  { kind: FactKind.BROKE_SET, count: 3, rank: "Q" },
];

function summaryOf(changes: Partial<Result> = {}, facts = FACTS): Summary {
  const deals = [..."FSSL"].map((deal) => ({
    survived: deal !== "L",
    four_of_a_kind_grab: deal === "F",
  }));
  const daily = { match_id: "m", mode: "daily", game: "spoons", day: "2026-12-25", ranked: true };
  return {
    result: { ...daily, speed: "normal", points: 1450, won: false, deals, ...changes } as Result,
    playerId: "p",
    streak: 3,
    par: 1150,
    reviews: facts.map((fact) => create(DealReviewSchema, { facts: [fact] })),
  };
}

test("the text has the day's number, the deals, the streak and the best grab, and no card", () => {
  expect(asText(summaryOf(), "LINK").split("\n")).toEqual([
    "Spoons · Daily #724 · 2026-12-25",
    "⭐🥄🥄💔",
    "1,450 points · Par 1,150",
    "3-day streak · Best grab 0.41\u00a0s",
    "LINK",
  ]);
});

test("a try that is off the boards says so", () => {
  expect(asText(summaryOf({ ranked: false }), "")).toContain("2026-12-25 (Unranked)");
});

test("with no streak and no reaction, their line is left out", () => {
  const bare = { ...summaryOf({}, FACTS.slice(0, 1)), streak: 0 };
  expect(bestGrab(bare)).toBeUndefined();
  expect(asText(bare, "LINK")).toMatch(/Par 1,150\nLINK$/);
});

test.each([
  ["daily", "daily/p"],
  ["friends", "daily/p"],
  ["practice", "challenge/m"],
] as const)("the link of a %s match is %s, and holds no score", (mode, path) => {
  expect(pathOf(summaryOf({ mode }))).toBe(path);
});
