/** What each moment sounds and feels like. */

import { times } from "../lists";
import { boop, clink, cymbal, flick, horn, mallet, slide, thud, type Voice } from "./instruments";

export interface Cue {
  voices: Voice[][];
  buzz?: number | number[];
}

/** In seconds after a deal ends, as in deal-over.css. */
const [VERDICT, CRACK] = [0.5, 0.9];

const heartbreak = [flick(CRACK, 0.7), flick(CRACK + 0.04, 0.5), thud(CRACK, 0.2, 260)];

export const CUES = {
  deal: { voices: times(9, (card) => flick(card * 0.05, 0.2 + card * 0.02)) },
  pass: { voices: [slide(0, 0.4), thud(0, 0.1)], buzz: 8 },
  arrive: { voices: [flick(0, 0.25)] },
  pair: { voices: [flick(0, 0.25), mallet(0, 0.1, 12)] },
  three: { voices: [flick(0, 0.25), mallet(0, 0.1, 12), mallet(0.07, 0.13, 16)] },
  four: {
    voices: [12, 16, 19, 24].map((note, step) => mallet(step * 0.055, 0.2, note)),
    buzz: [20, 30, 20],
  },
  early: { voices: [thud(0, 0.4, 240, 0.14), thud(0.13, 0.4, 200, 0.2)], buzz: [40, 40, 40] },
  ownSpoon: { voices: [clink(0, 0.16, 2350, 0.5), clink(0.07, 0.08, 2640, 0.35)], buzz: 30 },
  spoon: { voices: [clink(0, 0.07, 2050, 0.3)] },
  lastSpoon: {
    voices: [clink(0, 0.18, 1180, 1.1), clink(0.09, 0.08, 1760, 0.5), thud(0, 0.35, 160, 0.35)],
    buzz: 50,
  },
  ownNose: { voices: [boop(0, 0.3, 420)], buzz: 30 },
  nose: { voices: [boop(0, 0.12, 340)] },
  lastNose: { voices: [boop(0, 0.3, 260), thud(0, 0.35, 160, 0.35)], buzz: 50 },
  struck: {
    voices: [horn(VERDICT, 0.05, 7, 0.08), horn(VERDICT + 0.13, 0.06, 12, 0.25), ...heartbreak],
  },
  survived: { voices: [mallet(VERDICT, 0.16, 7), mallet(VERDICT + 0.11, 0.18, 12), ...heartbreak] },
  lost: {
    voices: [
      ...heartbreak,
      horn(CRACK + 0.1, 0.05, -2, 0.16),
      horn(CRACK + 0.36, 0.05, -3, 0.4, 1.5),
    ],
    buzz: 120,
  },
  won: {
    voices: [
      ...[7, 7, 7].map((note, beat) => horn(0.35 + beat * 0.12, 0.06, note, 0.06)),
      ...[12, 7, 4].map((note) => horn(0.71, 0.04, note, 0.24)),
      ...[14, 11].map((note) => horn(1.07, 0.045, note, 0.1)),
      ...[16, 12, 7, 0].map((note) => horn(1.25, 0.035, note, 0.8)),
      thud(0.71, 0.2, 130, 0.3),
      thud(1.25, 0.25, 130, 0.5),
      cymbal(1.25, 0.14),
    ],
    buzz: [60, 40, 120],
  },
} satisfies Record<string, Cue>;

export type CueName = keyof typeof CUES;
