/** A quick fox, a sharp-eyed owl and a panda lost in its cards: the bots' characters. */

import type { Features } from "./Expression";
import { disc, INK, type Shape } from "./people";

interface Animal {
  /** Drawn before the eyes, and after them. */
  behind: Shape[];
  front: Shape[];
  features: Features;
}

const NOSE: Shape = [INK, "M28.5 40q3.5-1.6 7 0 0 3.4-3.5 4.2-3.5-.8-3.5-4.2z"];

export const BOTS: Animal[] = [
  {
    behind: [
      ["#e8712a", "M11 5q10 2 15 12h12Q43 7 53 5q3 13 0 23l7 13Q48 58 32 58T4 41l7-13Q8 18 11 5z"],
      ["#7a2e12", "M14 11q5 2 8 8l-7 5q-2-6-1-13zM50 11q-5 2-8 8l7 5q2-6 1-13z"],
      ["#fff6ea", "M4 41q14-6 22 0 3-3 6-3t6 3q8-6 22 0Q48 58 32 58T4 41z"],
    ],
    front: [NOSE],
    features: { apart: 9.5, eyesAt: 32, eyeSize: 1.15, mouthAt: 48.5 },
  },
  {
    behind: [
      [
        "#6b55b8",
        "M9 7q8 6 14 6 9-3 18 0 6 0 14-6l-1 13q3 7 3 15c0 15-11 24-25 24S7 50 7 35q0-8 3-15z",
      ],
      ["#b9a9f2", "M32 38c9 0 15 7 15 16.5Q41 59 32 59t-15-4.5C17 45 23 38 32 38z"],
      ["#fff", disc(21.5, 30, 10.5) + disc(42.5, 30, 10.5)],
    ],
    front: [["#f2a31b", "M32 35q4.5 2 4.5 4.5L32 46l-4.5-6.5Q27.5 37 32 35z"]],
    features: { apart: 10, eyesAt: 30.5, eyeSize: 1.6, mouthAt: 50 },
  },
  {
    behind: [
      [INK, disc(14, 16, 8.5) + disc(50, 16, 8.5)],
      ["#fff", "M8 36a24 22.5 0 0 1 48 0c0 14-11 22-24 22S8 50 8 36z"],
      [
        "#4a4654",
        "M24 24.5c7 1 7 10 2 15s-14 2-13-5c1-6 6-10.5 11-10zM40 24.5c-7 1-7 10-2 15s14 2 13-5c-1-6-6-10.5-11-10z",
      ],
      ["#fff", disc(22, 33, 4.9) + disc(42, 33, 4.9)],
      ["#ffc9d2", disc(16, 46, 3) + disc(48, 46, 3)],
    ],
    front: [NOSE],
    features: { apart: 10, eyesAt: 33, eyeSize: 1.1, mouthAt: 48.5 },
  },
];
