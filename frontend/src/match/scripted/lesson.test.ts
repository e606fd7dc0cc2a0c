import { expect, test } from "vitest";
import { after, server } from "../../testing/fake-server";
import { Lesson } from "./lesson";

test("in either deal, the word on an early reach goes with the next pass", async () => {
  server.reset();
  const lesson = new Lesson();
  const stop = lesson.begin();
  const reachAndPass = async (slot: number): Promise<string[]> => {
    lesson.grab();
    const told = lesson.step.value;
    lesson.pass(slot);
    await after(0);
    return [told, lesson.step.value];
  };
  expect(await reachAndPass(1)).toEqual(["tooEarly", "passAgain"]);
  expect(await reachAndPass(4)).toEqual(["tooEarly", "grab"]);
  lesson.grab();
  await after(5000);
  expect(await reachAndPass(1)).toEqual(["tooEarly", "watch"]);
  expect(await reachAndPass(1)).toEqual(["tooEarly", "watch"]);
  await after(1000);
  expect(lesson.step.value).toBe("follow");
  stop();
});
