import { create } from "@bufbuild/protobuf";
import fc from "fast-check";
import { expect, test } from "vitest";
import { EventSchema, Game, Phase } from "../../generated/spoons/game/v1/table_pb";
import type { TableState } from "../../match/table-state";
import { after, anyScramble, type Changes, dealt, grabBy, type Kind } from "../../testing/tables";
import { cueOf } from "./cues";

function cuesOf(start: TableState, ...kinds: Kind[]): (string | undefined)[] {
  return kinds.map((kind, at) => {
    const before = after(start, ...kinds.slice(0, at));
    const event = create(EventSchema, { kind }).kind;
    return cueOf({ kind: "event", event, before }, after(before, kind));
  });
}

const ending = (loser: number, changes: Changes = {}): Kind => ({
  case: "snapshot",
  value: dealt(undefined, { phase: Phase.DEAL_OVER, results: [{ loser }], ...changes }).table,
});

test("no other seat's spoon or nose is heard while the viewer could still take one", () => {
  const property = fc.property(anyScramble, ({ state, takers }) => {
    expect(cuesOf(state, ...takers.map(grabBy)).filter(Boolean)).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

test("after the viewer's own, the rest are heard, and the last is the loudest", () => {
  const grabs = [0, 1, 2].map(grabBy);
  expect(cuesOf(dealt(), ...grabs)).toEqual(["ownSpoon", "spoon", "lastSpoon"]);
  const pig = dealt(undefined, { game: Game.PIG });
  expect(cuesOf(pig, ...grabs)).toEqual(["ownNose", "nose", "lastNose"]);
});

test("a card that adds to the set has a note, and any other a flick", () => {
  const cueFor = (hand: string, card: string): unknown =>
    cuesOf(dealt(hand), { case: "cardPickedUp", value: { seat: 0, card } })[0];
  expect([
    cueFor("7H 2C 3S 9D", "7C"),
    cueFor("7H 7S 3S 9D", "7C"),
    cueFor("7H 7S 7D 9D", "7C"),
    cueFor("7H 7S 7D 9D", "9C"),
  ]).toEqual(["pair", "three", "four", "arrive"]);
});

test("a win has its fanfare once, and a match that is opened after it has none", () => {
  const won = ending(3, { phase: Phase.OVER, winner: 0 });
  expect(cuesOf(dealt(), ...[0, 1, 2].map(grabBy), won, won).slice(3)).toEqual(["won", undefined]);
  expect(cuesOf(dealt(), won)).toEqual([undefined]);
  expect(cuesOf(dealt(), ...[1, 2, 3].map(grabBy), ending(0))[3]).toBe("lost");
});
