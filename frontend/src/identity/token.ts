/** The player is a random token that this browser keeps. There is no sign-up. */

import { read, write } from "../platform/storage";

/** Crockford's base32. */
export const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
export const TOKEN_LENGTH = 26;

/** 128 random bits. Unlike `crypto.randomUUID`, this is there on plain HTTP too. */
export function randomText(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(TOKEN_LENGTH));
  return Array.from(bytes, (byte, index) => ALPHABET[byte % (index === 0 ? 8 : 32)]).join("");
}

export function token(): string {
  const kept = read("token");
  if (kept && /^[\w.~-]{22,128}$/.test(kept)) return kept;
  const made = randomText();
  write("token", made);
  return made;
}

export function adoptToken(other: string): void {
  write("token", other);
}
