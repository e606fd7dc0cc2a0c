import { Code, ConnectError } from "@connectrpc/connect";
import { beforeEach, expect, test, vi } from "vitest";
import { Verdict } from "../../generated/spoons/game/v1/game_pb";
import { PauseReason, Phase } from "../../generated/spoons/game/v1/table_pb";
import { after, heartbeat, MATCH, server, setHidden, snapshot } from "../../testing/fake-server";
import { heldPauses } from "./held-pauses";
import { Session } from "./session";

vi.mock("@connectrpc/connect-web", () => ({ createGrpcWebTransport: () => server.transport() }));

let session: Session;
let leave: () => void;

const methods = (): string[] => server.sent.map(({ method }) => method);

function unavailable(): never {
  throw new ConnectError("not now", Code.Unavailable);
}

beforeEach(async () => {
  server.reset();
  heldPauses.note(MATCH, false);
  session = new Session(MATCH);
  leave = session.join();
  await after(0);
  await server.watch.send(snapshot());
  return leave;
});

test("the loser of the last deal can still reach, until the coach has spoken", async () => {
  const over = { phase: Phase.OVER, results: [{ loser: 0 }], score: { recorded: true } };
  await server.watch.send(snapshot(over));
  session.reachLate();
  await after(0);
  expect(methods()).toEqual(["grab"]);
  await server.watch.send(snapshot({ ...over, reviews: [{ deal: 1 }] }));
  expect(session.awaitsLateReach).toBe(false);
});

test("a pass shows at once, and the card comes back if it did not count", async () => {
  server.answers = [() => Verdict.IGNORED];
  session.pass(0);
  expect(session.state.value?.passing).toBe("AC");
  await after(0);
  expect(session.state.value?.passing).toBeUndefined();
});

test("a snapshot that crosses a pass does not bring the card back before the answer", async () => {
  server.answers = [unavailable];
  session.pass(0);
  await server.watch.send(snapshot());
  expect(session.state.value?.passing).toBe("AC");
  await after(100);
  expect(session.state.value?.passing).toBeUndefined();
});

test("a heartbeat is acknowledged unless a command has just gone", async () => {
  session.pass(0);
  await after(400);
  await server.watch.send(heartbeat(2));
  expect(methods()).toEqual(["pass"]);
  await after(200);
  await server.watch.send(heartbeat(3));
  expect(methods()).toEqual(["pass", "acknowledge"]);
});

test("a reach that is retried keeps its number, and the deal that it was made in", async () => {
  server.answers = [unavailable];
  session.grab();
  await server.watch.send(snapshot({ deal: 2 }));
  await after(100);
  session.grab();
  await after(0);
  const reaches = server.sent.map(({ command }) => [command?.number, command?.deal]);
  expect(reaches).toEqual([
    [101, 1],
    [101, 1],
    [102, 2],
  ]);
});

test("numbers jump past another page's commands, and never fall, even in a new epoch", async () => {
  for (const seen of [
    { lastCommand: 0 },
    { lastCommand: 101 },
    { lastCommand: 300 },
    { epoch: 2 },
  ]) {
    await server.watch.send(snapshot(seen));
    session.pause();
    await after(0);
  }
  expect(server.sent.map(({ command }) => command?.number)).toEqual([101, 102, 401, 402]);
});

test("a command is tried three times and no more", async () => {
  server.answers = Array(9).fill(unavailable);
  session.pass(0);
  await after(2000);
  expect([server.sent.length, session.state.value?.passing]).toEqual([3, undefined]);
});

test("word of an old epoch opens a new stream", async () => {
  server.answers = [() => Verdict.OLD_EPOCH];
  session.pass(0);
  await after(0);
  expect(server.watches).toHaveLength(2);
});

test("while a bot stands in, a press on a card only takes the seat back", async () => {
  await server.watch.send({ case: "standIn", value: { seat: 0, playing: true } });
  session.pass(0);
  await after(0);
  expect(methods()).toEqual(["resume"]);
});

test("hiding the page pauses, and that is remembered though no snapshot can say so", async () => {
  await setHidden(true);
  await after(1);
  expect(server.sent).toMatchObject([
    { method: "unwatch", graceId: server.watch.graceId },
    { method: "pause", hidden: true },
  ]);
  expect(heldPauses.has(MATCH)).toBe(true);
});

test("resuming from rest opens a stream first, and then resumes once", async () => {
  await server.watch.send(snapshot({ pause: PauseReason.REQUESTED }));
  await server.watch.end(Code.Unavailable);
  session.resume();
  await after(0);
  expect([server.watches.length, methods()]).toEqual([2, []]);
  await server.watch.send(snapshot({ pause: PauseReason.REQUESTED, epoch: 2 }));
  await server.watch.send(snapshot({ countdownMs: 3000, epoch: 2 }));
  expect(server.sent).toMatchObject([{ method: "resume", command: { epoch: 2 } }]);
});

test("once the seat is left, the page's visibility opens nothing", async () => {
  leave();
  await setHidden(false);
  await after(60_000);
  expect(server.watches).toHaveLength(1);
});

test("after a reload the cards keep their slots, and the deal's points are still known", async () => {
  await server.watch.send(snapshot({ deal: 2, results: [{}], score: { points: 100 } }));
  const hand = ["AC", "3C", "4C", "KD", "9H"];
  await server.watch.send(snapshot({ deal: 2, results: [{}], hand }));
  leave();

  session = new Session(MATCH);
  leave = session.join();
  await after(0);
  const results = [{}, { hands: [{ seat: 0 }] }];
  await server.watch.send(snapshot({ deal: 2, hand, results, score: { points: 350 } }));
  expect([session.state.value?.slots, session.earned]).toEqual([
    ["AC", "9H", "3C", "4C", "KD"],
    250,
  ]);
  leave();
});

test("what came of a reach in the scramble is still known when the deal has ended", async () => {
  const attemptAfter = async (deal: number, act: () => unknown): Promise<unknown> => {
    await server.watch.send(snapshot({ deal }));
    session.grab();
    await server.watch.send({ case: "grabBarred", value: { earlyReach: true } });
    await server.watch.send({ case: "spoonTaken", value: { seat: 1 } });
    await act();
    await server.watch.send(snapshot({ deal, phase: Phase.DEAL_OVER }));
    return session.state.value?.attempt;
  };
  const barred = () => server.watch.send({ case: "grabBarred", value: {} });
  expect(await attemptAfter(1, () => session.grab())).toBe("reached");
  expect(await attemptAfter(2, barred)).toBe("barred");
  expect(await attemptAfter(3, () => {})).toBeUndefined();
});
