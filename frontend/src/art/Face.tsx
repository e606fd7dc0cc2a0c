import type { JSX } from "preact";
import { INK, PEOPLE, type Shape } from "./people";

const LINE = { fill: "none", stroke: INK, "stroke-width": 4, "stroke-linecap": "round" } as const;

/** A quick fox, a sharp-eyed owl and a panda lost in its cards: the bots' characters. */
const BOTS: (() => JSX.Element)[] = [
  () => (
    <>
      <path d="M12 10l14 10h12l14-10 2 26-22 19-22-19z" fill="#e8712a" />
      <path d="M10 35q15 0 22 16 7-16 22-16L32 56z" fill="#fff" />
      <path d="M16 17l6 5-6 4zM48 17l-6 5 6 4z" fill={INK} />
      <path d="M23 32v2M41 32v2" {...LINE} />
      <circle cx="32" cy="51" r="3.5" fill={INK} />
    </>
  ),
  () => (
    <>
      <path d="M12 12l12 6h16l12-6v24a20 20 0 0 1-40 0z" fill="#6b55b8" />
      <circle cx="23" cy="32" r="9" fill="#fff" />
      <circle cx="41" cy="32" r="9" fill="#fff" />
      <circle cx="24" cy="33" r="4.5" fill={INK} />
      <circle cx="40" cy="33" r="4.5" fill={INK} />
      <path d="M28 40h8l-4 8z" fill="#f2b632" />
    </>
  ),
  () => (
    <>
      <circle cx="17" cy="18" r="7" fill={INK} />
      <circle cx="47" cy="18" r="7" fill={INK} />
      <ellipse cx="32" cy="35" rx="21" ry="19" fill="#fff" />
      <ellipse cx="23" cy="34" rx="5.5" ry="7" fill={INK} />
      <ellipse cx="41" cy="34" rx="5.5" ry="7" fill={INK} />
      <path d="M20.5 35q2.5 3 5 0M38.5 35q2.5 3 5 0" fill="none" stroke="#fff" stroke-width="1.6" />
      <ellipse cx="32" cy="44" rx="3.5" ry="2.5" fill={INK} />
    </>
  ),
];

/** Where each one's nose is, from the top. */
const BOT_NOSES = [45, 42, 42];
const NOSE = 41;

/** From West on. There is one more than there are characters, so twelve bots all differ. */
const BACKDROPS = ["#ffe3c2", "#d9d2ff", "#bfe8f2", "#8ad6a0"];

export interface Look {
  seat: number;
  bot?: boolean;
  /** The one that a person picked. With none, it goes by the seat. */
  face?: number;
}

export function Face({ touchesNose, ...look }: Look & { touchesNose?: boolean }): JSX.Element {
  const { seat, bot, face = seat } = look;
  const character = (seat + BOTS.length - 1) % BOTS.length;
  return (
    <svg
      class="face"
      viewBox="0 0 64 64"
      aria-hidden="true"
      data-face={bot ? undefined : face}
      data-nose={touchesNose || undefined}
    >
      {bot ? (
        <g>
          <circle cx="32" cy="32" r="32" fill={BACKDROPS[(seat + 3) % BACKDROPS.length]} />
          {BOTS[character]?.()}
        </g>
      ) : (
        <Person face={face} />
      )}
      {touchesNose && <Finger at={(bot && BOT_NOSES[character]) || NOSE} />}
    </svg>
  );
}

function Person({ face }: { face: number }): JSX.Element {
  const { backdrop, skin, behind, front } = PEOPLE[face % PEOPLE.length] ?? {};
  const drawn = ([fill, path]: Shape): JSX.Element => <path key={path} fill={fill} d={path} />;
  return (
    <g>
      <circle cx="32" cy="32" r="32" fill={backdrop} />
      {behind?.map(drawn)}
      <ellipse cx="32" cy="38" rx="18" ry="19" fill={skin} />
      {front?.map(drawn)}
      <ellipse cx="32" cy={NOSE} rx="3" ry="2.4" fill="#7a2e1259" />
      <path d="M25 35v2M39 35v2" {...LINE} />
      <path d="M26 48q6 5 12 0" {...LINE} stroke-width="2.5" />
    </g>
  );
}

/** The same on every face, in a colour that none of them has, so that no seat's is easier to miss. */
export function Finger({ at }: { at: number }): JSX.Element {
  return (
    <path
      d="M-4.5 1a4.5 4.5 0 0 1 9 0v11q4-3 7 0 5-2 6 3v9q0 10-12 10T-8 27l-5-8q2-6 8.5 0z"
      transform={`translate(32 ${at}) scale(-1 1) rotate(-66)`}
      fill="#ffd21f"
      stroke={INK}
      stroke-width="2.5"
      stroke-linejoin="round"
    />
  );
}
