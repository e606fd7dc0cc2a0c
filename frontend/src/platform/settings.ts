/** The player's choices. The first value of each is its default. */

import { effect } from "@preact/signals";
import { remembered } from "./storage";

export const SPEEDS = ["normal", "slow", "fast"] as const;
export type SpeedName = (typeof SPEEDS)[number];

export const speed = remembered("speed", SPEEDS);
export const sound = remembered("sound", ["on", "off"]);
export const theme = remembered("theme", ["auto", "light", "dark"]);
export const coach = remembered("coach", ["on", "off"]);
export const deck = remembered("deck", ["two", "four"]);
/** The number of the face that the player last picked at a table. */
const face = remembered<string>("face");
export const pickedFace = {
  get: (): number | undefined => (/^\d\d?$/.test(face.value) ? Number(face.value) : undefined),
  set(picked: number): void {
    face.value = `${picked}`;
  },
};
/** Set once a deal or the lesson has been played, after which the first screen leads with the Daily. */
export const hasPlayed = remembered("played", ["no", "yes"]);
/** Set once Pig's rule has been read, or a deal of it played. */
export const knowsPig = remembered("knows-pig", ["no", "yes"]);

/** The style sheets do the rest. */
export function applyLook(): void {
  effect(() => {
    Object.assign(document.documentElement.dataset, { theme: theme.value, deck: deck.value });
  });
}
