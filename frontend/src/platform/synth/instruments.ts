/** The things on a table, and a brass band, as sums of tones and filtered noise. */

export interface Voice {
  wave: OscillatorType | "noise";
  /** A tone's pitch, or the middle of a band of noise. It slides to the second, if there is one. */
  hertz: [from: number, to?: number];
  volume: number;
  /** These are in seconds. It rises for `attack`, stays until `hold`, and dies away by `length`. */
  at: number;
  attack?: number;
  hold?: number;
  length: number;
  /** The highest harmonic at its loudest. Brass brightens as it is blown harder. */
  brightness?: number;
}

/** Card sliding over cloth. */
export const slide = (at: number, volume: number): Voice[] => [
  { wave: "noise", hertz: [1500, 4200], volume, at, attack: 0.03, length: 0.15 },
];

/** The snap of a card's edge. */
export const flick = (at: number, volume: number): Voice[] => [
  { wave: "noise", hertz: [3400, 1900], volume, at, length: 0.045 },
];

/** Something landing on a covered table. */
export const thud = (at: number, volume: number, hertz = 190, length = 0.09): Voice[] => [
  { wave: "triangle", hertz: [hertz, hertz * 0.4], volume, at, length },
];

/** The modes of a free metal bar. The second is the first's near twin, which makes it shimmer. */
const BAR_MODES = [1, 1.007, 2.756, 5.404];

/** Struck steel, whose higher modes die sooner. */
export const clink = (at: number, volume: number, hertz: number, ring: number): Voice[] => [
  { wave: "noise", hertz: [7000], volume, at, length: 0.02 },
  ...BAR_MODES.map(
    (mode): Voice => ({
      wave: "sine",
      hertz: [hertz * mode],
      volume: volume / (1 + mode / 2),
      at,
      length: ring / Math.sqrt(mode),
    }),
  ),
];

/** A finger on a rubber nose. */
export const boop = (at: number, volume: number, hertz: number): Voice[] => [
  { wave: "triangle", hertz: [hertz, hertz * 2], volume, at, attack: 0.02, length: 0.2 },
];

/** A note, in semitones above middle C. */
const pitch = (note: number): number => 261.63 * 2 ** (note / 12);

/** A marimba's bar is cut so that its overtone is two octaves up. */
export const mallet = (at: number, volume: number, note: number): Voice[] => [
  { wave: "sine", hertz: [pitch(note)], volume, at, length: 0.45 },
  { wave: "sine", hertz: [pitch(note + 24)], volume: volume / 4, at, length: 0.12 },
];

/** Two players, never quite in tune. `sag` is how many semitones the note droops. */
export const horn = (at: number, volume: number, note: number, hold: number, sag = 0): Voice[] =>
  [-0.06, 0.06].map((off) => ({
    wave: "sawtooth",
    hertz: [pitch(note + off), pitch(note + off - sag)],
    volume,
    at,
    attack: 0.035,
    hold,
    length: hold * 1.4 + 0.12,
    brightness: 7,
  }));

export const cymbal = (at: number, volume: number): Voice[] => [
  { wave: "noise", hertz: [8000, 5500], volume, at, length: 1.6 },
];
