import { Code } from "@connectrpc/connect";
import { beforeEach, expect, test, vi } from "vitest";
import { affinity } from "../../api/affinity";
import { PauseReason } from "../../generated/spoons/game/v1/table_pb";
import {
  after,
  heartbeat,
  MATCH,
  server,
  setHidden,
  snapshot,
  type Watch,
} from "../../testing/fake-server";
import { streamLifetime } from "../lifetime";
import { heldPauses } from "./held-pauses";
import { MatchStream } from "./stream";

vi.mock("@connectrpc/connect-web", () => ({ createGrpcWebTransport: () => server.transport() }));

const moveOn = vi.spyOn(affinity, "moveOn");
let stream: MatchStream;
let heard: (string | undefined)[];
let left: number[];

beforeEach(async () => {
  server.reset();
  moveOn.mockClear();
  heldPauses.note(MATCH, false);
  heard = [];
  left = [];
  streamLifetime.ms = 0;
  stream = new MatchStream(
    MATCH,
    (events) => heard.push(...events.map(({ kind }) => kind.case)),
    (graceId) => left.push(graceId),
  );
  stream.open();
  await after(0);
  return () => stream.leave();
});

/** Cuts the stream, and gives how long it was until the next. */
async function waitAfterACut(): Promise<number> {
  const [cut, cutAt] = [server.watch, Date.now()];
  await cut.end(Code.Unavailable);
  while (server.watch === cut) await after(50);
  return server.watch.openedAt - cutAt;
}

test("it is live from the first message, and hands on every event in order", async () => {
  expect(stream.link.value).toBe("connecting");
  await server.watch.send(snapshot(), heartbeat(1));
  expect([stream.link.value, heard]).toEqual(["live", ["snapshot", "heartbeat"]]);
});

test("one cut is mended at once and not shown, and a second is shown", async () => {
  await server.watch.send(snapshot());
  expect([await waitAfterACut(), stream.link.value]).toEqual([0, "live"]);
  expect([await waitAfterACut(), stream.link.value]).toEqual([100, "reconnecting"]);
});

test("tries slow down to one in two seconds, though each brings a snapshot", async () => {
  const waits = [];
  for (let tries = 0; tries < 12; tries++) {
    await server.watch.send(snapshot(), heartbeat(1));
    waits.push(await waitAfterACut());
  }
  expect(waits).toEqual([0, 100, 200, 300, 500, 1000, 1000, 1000, 1000, 1000, 2000, 2000]);
  await server.watch.send(snapshot(), heartbeat(1), heartbeat(2));
  expect(await waitAfterACut()).toBe(0);
});

test("three seconds of silence replace the stream, and heartbeats put that off", async () => {
  const first = server.watch;
  await first.send(snapshot());
  await after(2900);
  await first.send(heartbeat(2));
  await after(2900);
  expect([server.watches.length, stream.link.value]).toEqual([1, "live"]);
  await after(200);
  expect([server.watches.length, stream.link.value]).toEqual([2, "reconnecting"]);
  await first.send(snapshot());
  expect(heard).toEqual(["snapshot", "heartbeat"]);
  expect(moveOn).not.toHaveBeenCalled();
});

test("a replica that says nothing for five seconds is left for another", async () => {
  await after(4900);
  expect(server.watches).toHaveLength(1);
  await after(200);
  expect([server.watches.length, moveOn.mock.calls.length]).toEqual([2, 1]);
});

test("a replica that turns the stream away is left, but not one that cuts it later", async () => {
  await waitAfterACut();
  expect(moveOn).toHaveBeenCalledTimes(1);
  await server.watch.send(snapshot());
  await waitAfterACut();
  expect(moveOn).toHaveBeenCalledTimes(1);
});

test("a cut in mid-message, which the client calls an invalid argument, is only a cut", async () => {
  await server.watch.send(snapshot());
  await server.watch.end(Code.InvalidArgument);
  await after(1);
  expect([stream.link.value, server.watches.length]).toEqual(["live", 2]);
});

test.each([
  [Code.Aborted, "elsewhere"],
  [Code.NotFound, "missing"],
  [undefined, "finished"],
])("after code %s it is %s, and nothing opens it again", async (code, link) => {
  await server.watch.send(snapshot());
  await server.watch.end(code);
  stream.followVisibility();
  await after(60_000);
  expect([stream.link.value, server.watches.length]).toEqual([link, 1]);
});

test("a replica that cannot read the match is left for another, however many there are", async () => {
  for (let refused = 1; refused <= 20; refused++) {
    await server.watch.end(Code.DataLoss);
    await after(2000);
    expect([server.watches.length, moveOn.mock.calls.length]).toEqual([refused + 1, refused]);
  }
  await server.watch.send(snapshot());
  expect(stream.link.value).toBe("live");
});

test("one that ends in a pause that waits for a press rests, and then asks to stay paused", async () => {
  await server.watch.send(snapshot({ pause: PauseReason.IDLE }));
  await server.watch.end(Code.Unavailable);
  await after(60_000);
  expect([stream.link.value, server.watches.length]).toEqual(["resting", 1]);
  stream.open();
  await after(0);
  expect(server.watch.stayPaused).toBe(true);
});

test("a pause for want of a connection is not held", async () => {
  await server.watch.send(snapshot({ pause: PauseReason.CONNECTION }));
  await waitAfterACut();
  expect(server.watch.stayPaused).toBe(false);
});

test("a hidden page gives up its stream, and its next one alone asks to stay paused", async () => {
  await server.watch.send(snapshot());
  await setHidden(true);
  stream.followVisibility();
  await after(60_000);
  await server.watch.send(heartbeat(2));
  expect([server.watches.length, heard]).toEqual([1, ["snapshot"]]);
  await setHidden(false);
  stream.followVisibility();
  await after(0);
  expect(server.watch.stayPaused).toBe(true);
  await server.watch.send(snapshot());
  await waitAfterACut();
  expect(server.watch.stayPaused).toBe(false);
});

test("closing it cancels a try that is waiting", async () => {
  await waitAfterACut();
  await server.watch.end(Code.Unavailable);
  stream.leave();
  await after(60_000);
  expect(server.watches).toHaveLength(2);
});

test("every stream of a stay asks for the same grace, and only leaving gives it up", async () => {
  const { graceId } = server.watch;
  await waitAfterACut();
  expect([graceId > 0, server.watch.graceId, left]).toEqual([true, graceId, []]);
  stream.leave();
  stream.leave();
  expect(left).toEqual([graceId]);
});

async function beatFor(seconds: number, watch: Watch, first = snapshot()): Promise<void> {
  await watch.send(first);
  for (let second = 1; second <= seconds; second++) {
    await after(1000);
    await watch.send(heartbeat(second + 1));
  }
}

/** Gives the stream that follows a proxy's cut at 10 s, once it is 9 s old. */
async function afterLearningTheLimit(opening = snapshot()): Promise<Watch> {
  await beatFor(10, server.watch);
  await server.watch.end(Code.Unknown);
  await after(1);
  const second = server.watch;
  await beatFor(9, second, opening);
  heard = [];
  return second;
}

test("after one cut, each stream is opened ahead of the next, and none is missed", async () => {
  const second = await afterLearningTheLimit();
  const third = server.watch;
  expect(third.openedAt - second.openedAt).toBe(8500);
  await second.send(heartbeat(11));
  await third.send(snapshot());
  await second.send(heartbeat(12));
  expect([heard, stream.link.value]).toEqual([["heartbeat", "snapshot"], "live"]);
  await beatFor(9, third);
  expect(server.watch.openedAt - third.openedAt).toBe(8500);
});

test.each([Code.Unavailable, Code.Aborted])(
  "a renewed stream may end with %s before the new one has spoken",
  async (code) => {
    await (await afterLearningTheLimit()).end(code);
    await server.watch.send(snapshot());
    expect([heard, stream.link.value, server.watches.length]).toEqual([["snapshot"], "live", 3]);
  },
);

test("a renewal that is refused leaves the stream that works alone", async () => {
  const second = await afterLearningTheLimit();
  await server.watch.end(Code.ResourceExhausted);
  await second.send(heartbeat(11));
  expect([heard, stream.link.value, server.watches.length]).toEqual([["heartbeat"], "live", 3]);
});

test("a match that waits for a press is not renewed", async () => {
  const second = await afterLearningTheLimit(snapshot({ pause: PauseReason.REQUESTED }));
  expect(server.watch).toBe(second);
});
