import { create } from "@bufbuild/protobuf";
import { Code, ConnectError, createRouterTransport } from "@connectrpc/connect";
import { beforeEach, expect, test, vi } from "vitest";
import { affinity } from "../../api/affinity";
import { GameService } from "../../generated/spoons/game/v1/game_pb";
import {
  Stage,
  type TournamentView,
  TournamentViewSchema,
} from "../../generated/spoons/game/v1/tournament_pb";
import { after, server, setHidden } from "../../testing/fake-server";
import { Feed } from "./feed";

let streams: AbortSignal[];
let deliver: (next: TournamentView | Code) => void;
let feed: Feed;

async function* watchTournament(_: unknown, { signal }: { signal: AbortSignal }) {
  streams.push(signal);
  for (;;) {
    const next = await new Promise<TournamentView | Code>((resolve) => {
      deliver = resolve;
    });
    if (typeof next === "number") throw new ConnectError("ended", next);
    yield { view: next };
  }
}

vi.mock("@connectrpc/connect-web", () => ({
  createGrpcWebTransport: () =>
    createRouterTransport(({ service }) => service(GameService, { watchTournament })),
}));

const at = (stage: Stage, round: number, { id = "first", endsInMs = 0 } = {}): TournamentView =>
  create(TournamentViewSchema, { tournament: { id, stage, round }, endsInMs });

function send(next: TournamentView | Code): Promise<void> {
  deliver(next);
  return after(0);
}

const stage = (): Stage | undefined => feed.seen.value?.tournament?.stage;

beforeEach(async () => {
  server.reset();
  streams = [];
  feed = new Feed("the-club", false);
  const stop = feed.follow();
  await after(0);
  return stop;
});

test("a whole club asks for one replica", () => {
  expect(affinity.key()).toBe(affinity.firstKeyOf("the-club"));
});

test("a locked phone lets go of its stream until it is unlocked", async () => {
  await setHidden(true);
  await after(60_000);
  expect(streams.map((one) => one.aborted)).toEqual([true]);
  await setHidden(false);
  expect(streams.map((one) => one.aborted)).toEqual([true, false]);
});

test("one cut is mended without a word, and a silence is owned up to", async () => {
  await send(at(Stage.LOBBY, 0));
  await send(Code.Unavailable);
  expect([streams.length, feed.link.value]).toEqual([2, "live"]);
  await after(4100);
  expect([streams.length, feed.link.value]).toEqual([3, "reconnecting"]);
  await send(at(Stage.ROUND, 1));
  expect([stage(), feed.link.value]).toEqual([Stage.ROUND, "live"]);
});

test.each([
  [Code.NotFound, "gone"],
  [Code.Aborted, "elsewhere"],
])("after status %i it stops asking", async (code, link) => {
  await send(code);
  await setHidden(false);
  await after(60_000);
  expect([streams.length, feed.link.value]).toEqual([1, link]);
});

test("an older view takes nobody from their table, but the next tournament's is shown", async () => {
  await send(at(Stage.ROUND, 2));
  await send(at(Stage.STANDINGS, 1));
  expect(stage()).toBe(Stage.ROUND);
  await send(at(Stage.LOBBY, 0, { id: "second" }));
  expect(stage()).toBe(Stage.LOBBY);
});

test("a view that crossed a call's answer does not undo it", async () => {
  feed.answered(at(Stage.LOBBY, 0, { id: "second" }));
  await send(at(Stage.PODIUM, 4));
  expect(stage()).toBe(Stage.LOBBY);
});

test("the clock ignores jitter, and stops when the tournament is held", async () => {
  await send(at(Stage.STANDINGS, 1, { endsInMs: 9000 }));
  const endsAt = feed.seen.value?.endsAt;
  await after(1000);
  await send(at(Stage.STANDINGS, 1, { endsInMs: 8100 }));
  expect(feed.seen.value?.endsAt).toBe(endsAt);
  await send(at(Stage.STANDINGS, 1));
  expect(feed.seen.value?.endsAt).toBe(0);
});
