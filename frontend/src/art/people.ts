/** The faces that people pick from. No two share an outline, so colour is never the only clue. */

export type Shape = [fill: string, path: string];

interface Person {
  backdrop: string;
  skin: string;
  /** Drawn before the head, and after it. The head spans 14 to 50 across, and 19 to 57 down. */
  behind?: Shape[];
  front: Shape[];
}

export const INK = "#2b2118";
const [FAIR, TAN, BROWN, DARK] = ["#ffdcc2", "#eab68b", "#c98a5b", "#a06a44"];

export const disc = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 0 1 ${2 * r} 0a${r} ${r} 0 0 1 ${-2 * r} 0z`;
const ring = (x: number, y: number): string =>
  `${disc(x, y, 7.5)}M${x - 5.5} ${y}a5.5 5.5 0 0 0 11 0a5.5 5.5 0 0 0-11 0z`;

const FRINGE = "M13 36a19 20 0 0 1 38 0q-6-9-19-9t-19 9z";
const PARTING = "M13 37a19 21 0 0 1 38 0q-14-2-19-11-5 9-19 11z";
const DOME = "M13 29a19 19 0 0 1 38 0z";

/** In the order of their names in the texts. The game service knows a face by its place here. */
export const PEOPLE: Person[] = [
  {
    backdrop: "#8fd3ff",
    skin: TAN,
    front: [
      ["#e0322f", DOME],
      ["#a81e1e", "M28 23h31a3 3 0 0 1 0 7H28z"],
    ],
  },
  {
    backdrop: "#ffa3c0",
    skin: DARK,
    behind: [
      [INK, disc(32, 20, 17) + disc(17, 25, 13) + disc(47, 25, 13) + disc(14, 38, 9)],
      [INK, disc(50, 38, 9)],
    ],
    front: [[INK, FRINGE]],
  },
  {
    backdrop: "#b5e878",
    skin: FAIR,
    behind: [
      ["#d9531a", "M16 28C2 22-2 40 3 52c8-3 12-10 13-24zM48 28c14-6 18 12 13 24-8-3-12-10-13-24z"],
    ],
    front: [["#d9531a", PARTING]],
  },
  {
    backdrop: "#3f6fd8",
    skin: BROWN,
    behind: [["#fff", disc(13, 32, 6) + disc(51, 32, 6)]],
    front: [["#fff", "M13 39q4 8 11 6 8-3 16 0 7 2 11-6 3 20-19 25-22-5-19-25z"]],
  },
  {
    backdrop: "#7fe3d2",
    skin: TAN,
    behind: [
      [
        "#7a35b8",
        "M32 8C16 8 9 22 9 37c0 9 0 14 2 19a32 32 0 0 0 42 0c2-5 2-10 2-19C55 22 48 8 32 8z",
      ],
    ],
    front: [["#a86fe0", FRINGE]],
  },
  {
    backdrop: "#f1ead8",
    skin: DARK,
    front: [
      ["#e02d7d", "M14 29 9 6l13 9L32 1l10 14 13-9-5 23z"],
      ["#fff", disc(32, 21, 3)],
    ],
  },
  {
    backdrop: "#c2412d",
    skin: FAIR,
    behind: [["#d5dae0", disc(32, 10, 9)]],
    front: [
      ["#d5dae0", PARTING],
      [INK, ring(24.5, 36) + ring(39.5, 36)],
    ],
  },
  {
    backdrop: "#c9b3ff",
    skin: TAN,
    front: [["#138a3e", "M13 35 4 17l13 3V5l10 9 5-14 5 14 10-9v15l13-3-9 18q-19-14-38 0z"]],
  },
  {
    backdrop: "#ffad70",
    skin: FAIR,
    front: [
      [INK, "M18 1h28v22h9a3 3 0 0 1 0 6H9a3 3 0 0 1 0-6h9z"],
      ["#e0322f", "M18 17h28v5H18z"],
      [INK, "M32 43q-7-2-13 3 7 5 13 0 6 5 13 0-6-5-13-3z"],
    ],
  },
  {
    backdrop: "#fff",
    skin: BROWN,
    front: [
      [INK, FRINGE],
      ["#0b8fa8", "M8 36a24 28 0 0 1 48 0h-5a19 23 0 0 0-38 0z"],
      ["#0b8fa8", "M17 28v22h-5a9 11 0 0 1 0-22zM47 28v22h5a9 11 0 0 0 0-22z"],
    ],
  },
  {
    backdrop: "#ffd9d0",
    skin: DARK,
    front: [
      ["#1458c8", `M14 27a18 17 0 0 1 36 0z${disc(32, 6, 6)}`],
      ["#fff", "M14 22h36a4 4 0 0 1 0 8H14a4 4 0 0 1 0-8z"],
    ],
  },
  {
    backdrop: "#2fb7e8",
    skin: TAN,
    front: [
      [INK, "M1 27Q14 22 19 11q13-10 26 0 5 11 18 16-31 6-62 0z"],
      ["#fff", disc(32, 17, 4)],
      [INK, `${disc(39, 36, 6)}M22 27l28 12v3L20 28z`],
    ],
  },
  {
    backdrop: "#e8712a",
    skin: BROWN,
    front: [
      ["#fff", `${disc(18, 13, 9) + disc(32, 10, 10) + disc(46, 13, 9)}M16 16h32v13H16z`],
      ["#c9d1d9", "M16 25h32v4H16z"],
    ],
  },
  {
    backdrop: "#e3f0b8",
    skin: TAN,
    behind: [["#4a2a18", "M9 36a23 25 0 0 1 46 0l2 22q-25 6-50 0z"]],
    front: [
      ["#4a2a18", PARTING],
      ["#ff5c8a", disc(49, 12, 5) + disc(56, 19, 5) + disc(49, 26, 5) + disc(42, 19, 5)],
      ["#fff", disc(49, 19, 3.5)],
    ],
  },
  {
    backdrop: "#d0e4ff",
    skin: FAIR,
    front: [
      ["#4b35b0", "M17 24 38 0l9 24 11 4q-26 6-52 0z"],
      ["#fff", "M34 12l2 4 4 2-4 2-2 4-2-4-4-2 4-2z"],
    ],
  },
  {
    backdrop: "#4cc46a",
    skin: BROWN,
    front: [
      ["#7a4418", "M18 23l3-17 11 3 11-3 3 17q11 1 17-7 0 14-17 14H18Q1 30 1 16q6 8 17 7z"],
      ["#f1ead8", "M19 19h26l1 4H18z"],
    ],
  },
];
