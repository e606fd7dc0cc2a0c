/** Screens are named after the `#`, so any static host can serve them all. */

import { Store } from "./store";

const partsOfHash = (): string[] => location.hash.split("/").slice(1);

export const route = new Store(partsOfHash());
addEventListener("hashchange", () => route.set(partsOfHash()));

export function go(path: string, { replace = false } = {}): void {
  if (replace) location.replace(`#/${path}`);
  else location.hash = `#/${path}`;
}

/** A full link to a screen, for sending to someone. */
export function linkTo(path = ""): string {
  return `${location.origin}${location.pathname}${path && `#/${path}`}`;
}

/** A part of the address, as it was typed. */
export function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
