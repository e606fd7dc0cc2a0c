/** Tells what kind of code was typed. Whether it is a real one is for a server to say. */

import figures from "../language/figures.json";
import { TOKEN_LENGTH } from "./token";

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

/** A transfer code is a secret, so one that lacks a group or two must not pass for another kind. */
export function kindOfCode(typed: string): "table" | "club" | "transfer" | undefined {
  const { length } = charactersOf(typed);
  if (length > TOKEN_LENGTH / 2) return "transfer";
  if (length === figures.clubCodeLength) return "club";
  return length === figures.codeLength ? "table" : undefined;
}
