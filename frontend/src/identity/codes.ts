/** Tells what kind of code was typed. Whether it is a real one is for a server to say. */

import figures from "../language/figures.json";
import { TOKEN_LENGTH } from "./token";

const KINDS = {
  [figures.codeLength]: "table",
  [figures.clubCodeLength]: "club",
  [TOKEN_LENGTH + 2]: "transfer",
} as const;

const isDigit = (point: number): boolean => /\p{Nd}/u.test(String.fromCodePoint(point));

/** Unicode keeps each script's digits together, from zero up. */
function latinDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  let zero = point;
  while (isDigit(zero - 1)) zero--;
  return `${(point - zero) % 10}`;
}

/**
 * Only digits and letters that have a case count, as in the services. So whatever a keyboard
 * gives for a dash is left out, even the Japanese one, which Unicode calls a letter.
 */
export const charactersOf = (typed: string): string =>
  typed
    .normalize("NFKD")
    .replace(/[^\p{LC}\p{Nd}]/gu, "")
    .replace(/\p{Nd}/gu, latinDigit)
    .toUpperCase();

export const kindOfCode = (typed: string): "table" | "club" | "transfer" | undefined =>
  KINDS[charactersOf(typed).length];
