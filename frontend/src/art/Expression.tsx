/** The eyes and mouth of each mood, which any head can wear. */

import type { JSX } from "preact";
import { INK } from "./people";

export type Mood = "calm" | "busy" | "startled" | "smug" | "hurt" | "out";

/** Where a head's features are, in its square of 64. */
export interface Features {
  /** From the middle to each eye. */
  apart: number;
  eyesAt: number;
  eyeSize: number;
  mouthAt: number;
}

const line = (d: string, width = 1.7): JSX.Element => (
  <path
    d={d}
    fill="none"
    stroke={INK}
    stroke-width={width}
    stroke-linecap="round"
    stroke-linejoin="round"
  />
);

const pupil = (y: number, size: number): JSX.Element => (
  <>
    <ellipse cy={y} rx={size * 0.85} ry={size} fill={INK} />
    <circle cx={size * 0.25} cy={y - size * 0.35} r={size * 0.3} fill="#fff" />
  </>
);

/** The left one, about its own middle. The right is its mirror image. */
const EYES: Record<Mood, () => JSX.Element> = {
  calm: () => pupil(0, 2.9),
  busy: () => (
    <>
      <path d="M-2.2 0h5v1a2.5 2.5 0 0 1-5 0z" fill={INK} />
      {line("M-3-.6 3.2.2", 1.4)}
    </>
  ),
  startled: () => (
    <>
      <circle r="4.3" fill="#fff" stroke={INK} stroke-width="1.1" />
      <circle r="1.4" fill={INK} />
      {line("M-4-6.4q3-2.8 6.5-1.4", 1.4)}
    </>
  ),
  smug: () => line("M-3 1.2q3-4.6 6 0", 2),
  hurt: () => (
    <>
      {pupil(0.5, 3)}
      {line("M-4.2-3.4q4-.4 6.6-3", 1.5)}
    </>
  ),
  out: () => line("M-2.4-2.4l4.8 4.8m0-4.8-4.8 4.8"),
};

const TONGUE = "#f2677f";
const TEAR = { fill: "#59c2ff", stroke: "#fff", "stroke-width": 0.8 };

const MOUTHS: Record<Mood, () => JSX.Element> = {
  calm: () => line("M-4.5-.5q4.5 3.6 9 0"),
  busy: () => (
    <>
      <path d="M.4.4v1.6a2 2 0 0 0 4 0V-.2z" fill={TONGUE} />
      {line("M-3.5.6q4 .6 8-.8")}
    </>
  ),
  startled: () => (
    <>
      <ellipse cy="1.6" rx="3.2" ry="4" fill={INK} />
      <path d="M20-32q5 7 3 9.5a3.6 3.6 0 0 1-6.2-2z" {...TEAR} />
    </>
  ),
  smug: () => (
    <>
      <path d="M-6.5-.8Q1 .4 7.5-3 6.5 5.5.5 5.5T-6.5-.8z" fill={INK} />
      <path d="M-5 .3Q1 1.2 6.3-1.3L5.6 1.2Q.5 3-4.3 1.9z" fill="#fff" />
    </>
  ),
  hurt: () => (
    <>
      {line("M-4.5 2.8q4.5-5 9 0")}
      <path d="M-12-9q4 6 2.5 8.3a3 3 0 0 1-5.3-1.4z" {...TEAR} />
    </>
  ),
  out: () => (
    <>
      <path d="M-.5 1v3a2.3 2.3 0 0 0 4.6 0V1z" fill={TONGUE} />
      {line("M-4.5 1h9.5")}
    </>
  ),
};

interface Props {
  mood: Mood;
  features: Features;
}

export function Eyes({ mood, features: { apart, eyesAt, eyeSize } }: Props): JSX.Element {
  return (
    <>
      {[1, -1].map((side) => (
        <g
          key={side}
          transform={`translate(${32 - side * apart} ${eyesAt}) scale(${side * eyeSize} ${eyeSize})`}
        >
          {EYES[mood]()}
        </g>
      ))}
    </>
  );
}

export function Mouth({ mood, features }: Props): JSX.Element {
  return <g transform={`translate(32 ${features.mouthAt})`}>{MOUTHS[mood]()}</g>;
}
