/** Draws a result as a square picture, in the same colours whatever the theme. */

import { ICONS, type IconName } from "../../../art/Icon";
import { WORDMARK, WORDMARK_WIDTH } from "../../../art/Wordmark";
import { format } from "../../../language";
import { t } from "../../../language/screens";
import { titled } from "../../../match/games";
import { marksOf } from "../../../widgets/figures/Marks";
import { bestGrab, kindOf, type Summary } from "./summary";

const SIDE = 1080;
const MIDDLE = SIDE / 2;
const CARD = { x: 70, y: 330, width: 940, height: 570 };
/** The width within the card's margins. */
const ROOM = 860;

const [FELT, RAY, SHADE] = ["#11664c", "#177458", "#0a4433"];
const [PAPER, INK, QUIET, LINE] = ["#fffdf7", "#1d2a26", "#55635d", "#e4dfd0"];
const [GOLD, ON_GOLD, SILVER, STEEL, RED] = ["#ffd166", "#33260a", "#d3dce3", "#5b7083", "#c0303c"];

type Pen = CanvasRenderingContext2D;

function write(pen: Pen, text: string, x: number, y: number, size: number, room = ROOM): void {
  pen.font = `${size > 36 ? 800 : 600} ${size}px ${getComputedStyle(document.body).fontFamily}`;
  pen.fillText(text, x, y, room);
}

/** A rectangle whose stroke rounds its corners, since the oldest browsers have no `roundRect`. */
function slab(pen: Pen, colour: string, box: typeof CARD, radius: number): void {
  const inner = new Path2D();
  inner.rect(box.x + radius, box.y + radius, box.width - 2 * radius, box.height - 2 * radius);
  paint(pen, inner, colour, 2 * radius);
  paint(pen, inner, colour, 0);
}

/** With no width, it fills. */
function paint(pen: Pen, path: Path2D, colour: string, width: number): void {
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: width });
  if (width) pen.stroke(path);
  else pen.fill(path);
}

function placed(pen: Pen, x: number, y: number, scale: number, draw: () => void): void {
  pen.setTransform(scale, 0, 0, scale, x, y);
  draw();
  pen.resetTransform();
}

function icon(pen: Pen, name: IconName, x: number, y: number, size: number, colour: string): void {
  placed(pen, x, y, size / 24, () => {
    paint(pen, new Path2D(ICONS[name]), colour, 2.2);
    if (name === "spoon" || name === "star") paint(pen, new Path2D(ICONS[name]), colour, 0);
  });
}

function backdrop(pen: Pen): void {
  pen.fillStyle = FELT;
  pen.fillRect(0, 0, SIDE, SIDE);
  const [rays, step] = [new Path2D(), Math.PI / 18];
  for (let ray = 0.5; ray < 36; ray += 2) {
    rays.moveTo(MIDDLE, 140);
    rays.arc(MIDDLE, 140, 2 * SIDE, ray * step, (ray + 1) * step);
  }
  paint(pen, rays, RAY, 0);
  const scale = 1.55;
  for (const [path, colour, width, down = 0] of WORDMARK) {
    const left = MIDDLE - (scale * WORDMARK_WIDTH) / 2;
    placed(pen, left, 44 + scale * down, scale, () => paint(pen, new Path2D(path), colour, width));
  }
}

/** A match alone has one row of them. A long one among friends has more, and smaller. */
function deals(pen: Pen, { result }: Summary, centre: number): void {
  const marks = marksOf(result);
  const rows = Math.ceil(Math.sqrt(marks.length / 12));
  const across = Math.ceil(marks.length / rows);
  const pitch = Math.min(ROOM / across, 110 / rows);
  marks.forEach((mark, deal) => {
    const x = MIDDLE + ((deal % across) - across / 2 + 0.05) * pitch;
    const y = centre + (Math.floor(deal / across) - rows / 2 + 0.05) * pitch;
    const ground = mark === "star" ? GOLD : mark === "broken" ? RED : SILVER;
    slab(pen, ground, { x, y, width: 0.9 * pitch, height: 0.9 * pitch }, 0.22 * pitch);
    const ink = { [GOLD]: ON_GOLD, [SILVER]: STEEL }[ground] ?? PAPER;
    icon(pen, mark, x + 0.15 * pitch, y + 0.15 * pitch, 0.6 * pitch, ink);
  });
}

function facts(pen: Pen, summary: Summary, baseline: number): void {
  const { streak, par } = summary;
  const all = [
    [t.result.streak, format.number(streak)],
    [t.sharing.bestGrab, bestGrab(summary) ?? "–"],
    ...(par === undefined ? [] : [[t.par.title, format.number(par)]]),
  ];
  const width = ROOM / all.length;
  all.forEach(([label = "", figure = ""], at) => {
    const x = MIDDLE + (at + 0.5 - all.length / 2) * width;
    pen.fillStyle = LINE;
    if (at) pen.fillRect(x - width / 2, baseline - 50, 3, 104);
    pen.fillStyle = INK;
    write(pen, figure, x, baseline, 64, width - 24);
    pen.fillStyle = QUIET;
    write(pen, label, x, baseline + 48, 34, width - 24);
  });
}

export function drawPicture(summary: Summary): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  Object.assign(pen, { textAlign: "center", lineCap: "round", lineJoin: "round" });
  const { game, day, points, won } = summary.result;
  backdrop(pen);
  pen.fillStyle = PAPER;
  write(pen, titled(game, kindOf(summary, day ? format.day(day, "medium") : "")), MIDDLE, 288, 52);

  slab(pen, SHADE, { ...CARD, y: CARD.y + 14 }, 56);
  slab(pen, PAPER, CARD, 56);
  pen.fillStyle = FELT;
  write(pen, format.number(points), MIDDLE, 520, 190);
  pen.fillStyle = QUIET;
  write(
    pen,
    won ? `${t.table.points} · ${t.result.feats.match_won}` : t.table.points,
    MIDDLE,
    580,
    36,
  );
  if (won) {
    slab(pen, GOLD, { x: 880, y: 290, width: 160, height: 160 }, 79);
    icon(pen, "trophy", 908, 318, 104, ON_GOLD);
  }
  deals(pen, summary, 665);
  facts(pen, summary, 808);

  pen.fillStyle = GOLD;
  write(pen, t.sharing.dare, MIDDLE, 984, 62);
  pen.fillStyle = PAPER;
  write(pen, location.host, MIDDLE, 1046, 48);
  return canvas;
}

/** With no waiting, since a browser shares and copies only in answer to a press. */
export function fileOf(picture: HTMLCanvasElement, name: string): File {
  const bytes = atob(picture.toDataURL("image/png").split(",")[1] ?? "");
  return new File([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))], name, {
    type: "image/png",
  });
}
