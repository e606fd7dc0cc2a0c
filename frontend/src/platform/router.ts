/** Screens are named after the `#`, so any static host can serve them all. */

import { signal } from "@preact/signals";
import { type Address, readAddress } from "./address";

export interface ScreenProps {
  /** The parts of the address after the screen's name, each in its one right form. */
  path: string[];
}

const pathOf = (parts: string[] = []): string => parts.map(encodeURIComponent).join("/");

/** Also mends the address bar, so that what is copied from it is clean. */
function currentAddress(): Address {
  const address = readAddress(location.hash);
  if (address.parts.length && !address.fault) showAddress(pathOf(address.parts));
  return address;
}

export const route = signal(currentAddress());
/** The screens that led here, each at the address it was left at. The last is the present one. */
let trail = [route.value.parts];
let cameBack = false;

addEventListener("hashchange", () => {
  const address = currentAddress();
  const { parts } = address;
  cameBack = cameFrom() === pathOf(parts);
  if (!parts.length || address.fault) trail = [];
  else if (cameBack) trail.splice(-2);
  else if (trail[trail.length - 1]?.[0] === parts[0]) trail.pop();
  trail.push(address.fault ? [] : parts);
  route.value = address;
});

/** The address of the screen that led to this one. Empty for the first screen. */
export function cameFrom(): string {
  return pathOf(trail[trail.length - 2]);
}

/** Whether the present screen is the one that had led to the last. */
export const isReturn = (): boolean => cameBack;

export function go(path: string, { replace = false } = {}): void {
  if (replace) {
    trail.pop();
    location.replace(`#/${path}`);
  } else location.hash = `#/${path}`;
}

/** Changes how the present address is written, and nothing else. */
export function showAddress(path: string): void {
  if (location.hash !== `#/${path}`) history.replaceState(history.state, "", `#/${path}`);
}

/** For a link that acts as it opens. Its screen stays, but any way back to it leads to that one. */
export function returnInsteadTo(path: string): void {
  trail[trail.length - 1] = path.split("/");
  showAddress(path);
}

/** A full link to a screen, for sending to someone. */
export function linkTo(path = ""): string {
  return `${location.origin}${location.pathname}${path && `#/${path}`}`;
}
