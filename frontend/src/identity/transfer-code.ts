/** The token in a form that a person can copy. docs/api.md specifies it. */

import { charactersOf } from "./codes";
import { ALPHABET, TOKEN_LENGTH } from "./token";

const MODULUS = 1021;
const TOKEN = new RegExp(`^[${ALPHABET}]{${TOKEN_LENGTH}}$`);

function checksum(token: string): string {
  let remainder = 0;
  for (const character of token)
    remainder = (remainder * 32 + ALPHABET.indexOf(character)) % MODULUS;
  return `${ALPHABET[remainder >> 5]}${ALPHABET[remainder & 31]}`;
}

/** Undefined for a token that this page did not make. */
export function transferCodeOf(token: string): string | undefined {
  if (!TOKEN.test(token)) return undefined;
  return (token + checksum(token)).toUpperCase().replace(/(.{4})(?=.)/g, "$1-");
}

export function readTransferCode(typed: string): { token: string } | { fault: "length" | "typo" } {
  const plain = charactersOf(typed).toLowerCase().replace(/o/g, "0").replace(/[il]/g, "1");
  if (plain.length !== TOKEN_LENGTH + 2) return { fault: "length" };
  const token = plain.slice(0, TOKEN_LENGTH);
  return TOKEN.test(token) && plain.endsWith(checksum(token)) ? { token } : { fault: "typo" };
}
