import { beforeEach, expect, test, vi } from "vitest";
import { rendersSlowly } from "../../platform/rendering/render-cost";
import { after, type Kind, MATCH, server, snapshot } from "../../testing/fake-server";
import { Session } from "./session";

vi.mock("@connectrpc/connect-web", () => ({ createGrpcWebTransport: () => server.transport() }));
vi.mock("../../platform/rendering/render-cost");

let session: Session;

const passes = (seat: number): Kind => ({ case: "cardPassed", value: { seat, to: seat + 1 } });
const piles = () => session.state.value?.table.seats.map(({ pileSize }) => pileSize);

beforeEach(async () => {
  server.reset();
  vi.mocked(rendersSlowly).mockReturnValue(true);
  session = new Session(MATCH);
  const leave = session.join();
  await after(0);
  await server.watch.send(snapshot());
  return leave;
});

test("where rendering is quick, another seat's pass shows at once", async () => {
  vi.mocked(rendersSlowly).mockReturnValue(false);
  await server.watch.send(passes(1));
  expect(piles()).toEqual([0, 0, 1, 0]);
});

test("where it is slow, passes show together, 300 ms after the first", async () => {
  await server.watch.send(passes(1));
  await after(299);
  await server.watch.send(passes(2));
  expect(piles()).toEqual([0, 0, 0, 0]);
  await after(1);
  expect(piles()).toEqual([0, 0, 1, 1]);
});

test.each<Kind>([
  { case: "spoonTaken", value: { seat: 3 } },
  { case: "cardPickedUp", value: { seat: 0, card: "7H" } },
  { case: "cardPassed", value: { seat: 0, card: "AC" } },
  { case: "grabBarred", value: { barredMs: 1000 } },
  snapshot({ deal: 2 }),
])("$case never waits, and comes after the passes before it, each once", async (kind) => {
  const seen: (string | undefined)[] = [];
  session.happenings.listen((one) => one.kind === "event" && seen.push(one.event.case));
  await server.watch.send(passes(1));
  await server.watch.send(kind);
  expect(seen).toEqual(["cardPassed", kind?.case]);
  await after(500);
  expect(seen).toHaveLength(2);
});
