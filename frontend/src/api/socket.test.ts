import { fromBinary } from "@bufbuild/protobuf";
import { beforeEach, expect, test, vi } from "vitest";
import { GrabRequestSchema } from "../generated/spoons/game/v1/game_pb";
import { token } from "../identity/token";
import { Session } from "../match/session/session";
import { after, heartbeat, MATCH, server, setHidden, snapshot } from "../testing/fake-server";
import { FakeSocket } from "../testing/fake-socket";
import { affinity } from "./affinity";

vi.mock("@connectrpc/connect-web", () => ({ createGrpcWebTransport: () => server.transport() }));

let session: Session;
let socket: FakeSocket;

const calls = (): string[] => server.sent.map(({ method }) => method);
const frames = (): string[] => socket.sent.map(({ method }) => method);

async function beatFor(seconds: number): Promise<void> {
  for (let second = 0; second < seconds; second++) {
    await after(1000);
    await server.watch.send(heartbeat(2));
  }
}

beforeEach(async () => {
  server.reset();
  session = new Session(MATCH);
  const leave = session.join();
  await after(0);
  await server.watch.send(snapshot(), heartbeat(1));
  socket = FakeSocket.all[0] as FakeSocket;
  socket.open();
  server.sent = [];
  return leave;
});

test("a command that the socket answers makes no call, and only the first has the token", async () => {
  session.pass(0);
  await after(100);
  socket.answer();
  session.pause();
  await after(100);
  socket.answer();
  await after(2000);
  expect([frames(), calls(), socket.isClosed]).toEqual([["Pass", "Pause"], [], false]);
  expect(session.state.value?.passing).toBe("AC");
  expect(socket.sent.map((one) => one.authorization)).toEqual([`Bearer ${token()}`, ""]);
  expect(socket.url).toBe(
    `ws://game.test/spoons.game.v1.GameService/socket?affinity=${affinity.key()}`,
  );
});

test("a reach goes both ways at once, with one number", async () => {
  session.grab();
  await after(0);
  expect([frames(), server.sent]).toMatchObject([["Grab"], [{ method: "grab" }]]);
  const { command } = fromBinary(GrabRequestSchema, socket.sent[0]?.request as Uint8Array);
  expect([command?.number, server.sent[0]?.command?.number]).toEqual([102, 102]);
});

test("an unanswered pass soon goes as a call, which says how old the heartbeat is by then", async () => {
  session.pass(0);
  await after(149);
  expect(calls()).toEqual([]);
  await after(1);
  expect(server.sent).toMatchObject([{ card: "AC", pickup: 1, command: { heartbeatAgeMs: 150 } }]);
  await after(1350);
  expect([calls(), socket.isClosed, session.state.value?.passing]).toEqual([["pass"], true, "AC"]);
});

test("on a slow link the socket has longer to answer", async () => {
  await server.watch.send({ case: "heartbeat", value: { number: 2, roundTripMs: 200 } });
  session.pass(0);
  await after(549);
  socket.answer();
  await after(1000);
  expect(calls()).toEqual([]);
});

test.each([
  ["is cut", () => socket.close()],
  ["refuses", () => socket.answer({ code: 14 })],
  ["answers something else", () => socket.answer({ id: 99 })],
  ["talks nonsense", () => socket.onmessage?.({ data: Uint8Array.of(255) })],
])("when the socket %s, the pass goes as a call at once", async (_, fail) => {
  session.pass(0);
  fail();
  await after(0);
  expect([calls(), socket.isClosed, session.state.value?.passing]).toEqual([["pass"], true, "AC"]);
});

test("where sockets are blocked, it tries again less and less often", async () => {
  for (let second = 0; second < 200; second++) {
    FakeSocket.all.at(-1)?.close();
    await beatFor(1);
  }
  expect(FakeSocket.all).toHaveLength(9);
});

test("one that never opens is given up for another", async () => {
  socket.close();
  await beatFor(14);
  expect(FakeSocket.all.map((one) => one.isClosed)).toEqual([true, true, false]);
});

test("it follows a match that has moved to another replica", async () => {
  await server.watch.send(snapshot({ owner: "another", epoch: 2 }), heartbeat(2));
  expect(FakeSocket.all.map((one) => one.isClosed)).toEqual([true, false]);
});

test("a hidden page closes it, and says its last words by calls, which outlive the page", async () => {
  await setHidden(true);
  await after(1);
  expect([socket.isClosed, frames(), calls()]).toEqual([true, [], ["unwatch", "pause"]]);
});

test("it is closed when the match is over", async () => {
  await server.watch.end();
  expect(socket.isClosed).toBe(true);
});

test.each([
  [401, 1],
  [200, 2],
])("in WebKit, a site that answers %i to no password gets %i in all", async (status, sockets) => {
  vi.stubGlobal("navigator", { vendor: "Apple Computer, Inc." });
  vi.stubGlobal("fetch", async () => new Response("", { status }));
  socket.close();
  await beatFor(3);
  expect(FakeSocket.all).toHaveLength(sockets);
});
