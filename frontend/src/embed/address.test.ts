import { expect, test } from "vitest";
import { readAddress } from "./address";

const KEY = `9d0e4c52-7a31-4f86-b2c9-5e8a1d6f3b70.${"a1".repeat(16)}`;
const read = (rest: string) => readAddress(new URL(`https://spoons.example/embed.html${rest}`));

test.each([
  ["", { name: "play" }],
  ["#/Play/", { name: "play" }],
  ["#board", { name: "board", period: "today" }],
  ["#/board/This Week", { name: "board", period: "this week" }],
  ["#/board/2026/12/25?theme=dark", { name: "board", period: "2026-12-25" }],
  [`#/club/ ${KEY.toUpperCase()}`, { name: "club", key: KEY, period: "today" }],
  [`#/wall/${KEY}/2026-12-01..today`, { name: "wall", key: KEY, period: "2026-12-01..today" }],
  [`#/club/${KEY}/2026-09 to today`, { name: "club", key: KEY, period: "2026-09 to today" }],
  [`#/club/${KEY.slice(0, -1)}/today`, { name: "unknown" }],
  ["#/club/K7M2QX9BD/today", { name: "unknown" }],
  ["#/daily", { name: "unknown" }],
])("%s is %o", (rest, view) => {
  expect(read(rest).view).toEqual(view);
});

test.each([
  "?theme=dark&lang=sw#/play",
  "#/play?theme=Dark&language=sw-KE",
  "?theme=dark&amp;lang=sw",
  "?lang=sw#/play?theme=dark",
])("%s is dark and in Swahili", (rest) => {
  expect(read(rest)).toMatchObject({ theme: "dark", language: "sw" });
});
