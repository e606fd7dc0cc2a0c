import { create } from "@bufbuild/protobuf";
import { expect, test } from "vitest";
import { GetReplayResponseSchema } from "../../generated/spoons/game/v1/replay_pb";
import { Ending } from "../../generated/spoons/game/v1/table_pb";
import { frameAt, scramblesOf } from "./replay";

const hands = [
  { seat: 0, cards: ["7H", "7S", "7D", "2C", "KC"] },
  { seat: 1, cards: ["AD", "3D", "4D", "5D"] },
];
const replay = create(GetReplayResponseSchema, {
  startingLives: 2,
  bots: [false, true],
  deals: [
    {
      hands,
      steps: [
        { atMs: 100, kind: { case: "seatBarred", value: { seat: 1, untilMs: 1600 } } },
        { atMs: 500, kind: { case: "cardPassed", value: { seat: 0, to: 1, card: "2C" } } },
        { atMs: 500, kind: { case: "cardPickedUp", value: { seat: 0, card: "QS" } } },
        { atMs: 500, kind: { case: "cardPickedUp", value: { seat: 1, card: "2C" } } },
        { atMs: 900, kind: { case: "cardPassed", value: { seat: 0, to: 1, card: "KC" } } },
        { atMs: 900, kind: { case: "cardPickedUp", value: { seat: 0, card: "7C" } } },
        { atMs: 2000, kind: { case: "spoonTaken", value: { seat: 0 } } },
      ],
      result: { loser: 1 },
    },
    { startMs: 6000, hands },
  ],
});

test("a frame has the hands, piles and waits of its moment", () => {
  expect(frameAt(replay, 900)?.seats).toMatchObject([
    { lives: 2, hand: ["7H", "7S", "7D", "QS", "7C"], pile: 0, hasSpoon: false, barred: false },
    { lives: 2, hand: ["AD", "3D", "4D", "5D", "2C"], pile: 1, hasSpoon: false, barred: true },
  ]);
  expect(frameAt(replay, 1600)?.seats[1]?.barred).toBe(false);
  expect(frameAt(replay, 0)?.seats[0]?.hand).toEqual(hands[0]?.cards);
});

test("a life goes with the last spoon, and stays gone in a deal that was cut short", () => {
  const lives = (ms: number) => frameAt(replay, ms)?.seats.map((seat) => seat.lives);
  expect([1999, 2000, 6000].map(lives)).toEqual([
    [2, 2],
    [2, 1],
    [2, 1],
  ]);
  expect(scramblesOf(replay)).toEqual([2000]);
});

test("with no stock every seat picks up from its pile, and at the bell no life goes", () => {
  const steps = [
    { kind: { case: "cardPassed", value: { seat: 1, to: 0, card: "AD" } } },
    { kind: { case: "cardPickedUp", value: { seat: 0, card: "AD" } } },
  ] as const;
  const deals = [{ hands, noStock: true, steps: [...steps], result: { loser: 0 } }];
  const round = { startingLives: 1, bots: [false, true], ending: Ending.BELL, deals };
  const frame = frameAt(create(GetReplayResponseSchema, round), 0);
  expect(frame?.seats[0]).toMatchObject({ pile: 0, lives: 1 });
});
