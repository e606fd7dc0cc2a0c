import { expect, test } from "vitest";
import { PEOPLE } from "../art/people";
import coachEn from "./coach/en";
import coachSw from "./coach/sw";
import figures from "./figures.json";
import en from "./screens/en";
import sw from "./screens/sw";

const LANGUAGES = [
  { texts: en, coach: coachEn, spoon: /spoon|grab/i },
  { texts: sw, coach: coachSw, spoon: /ijiko|nyaku/i },
];

function allIn(words: unknown): string[] {
  if (typeof words === "function") return [words(2, 2)];
  return typeof words === "string" ? [words] : Object.values(words as object).flatMap(allIn);
}

test.each(LANGUAGES)("nothing that is said of Pig matches $spoon", ({ texts, coach, spoon }) => {
  const parts = (["facts", "moments", "tips"] as const).map((part) => ({
    ...coach[part],
    ...coach.inPig[part],
  }));
  expect(allIn([texts.pig, parts]).filter((said) => spoon.test(said))).toEqual([]);
  expect(allIn(texts.spoons).some((said) => spoon.test(said))).toBe(true);
});

test.each(LANGUAGES)("every count of lives has its word, and every face its name", ({ texts }) => {
  const counts = Array.from({ length: figures.mostLives }, (_, at) => at + 1);
  expect(texts.pig.words.map((word) => word.length)).toEqual(counts);
  expect([new Set(texts.party.faces).size, PEOPLE.length]).toEqual([figures.faces, figures.faces]);
});
