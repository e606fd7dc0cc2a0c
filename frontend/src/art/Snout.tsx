import type { JSX } from "preact";
import { Finger } from "./Face";

/** Stands for the nose in Pig, as a spoon stands for Spoons. */
export function Snout({ touched }: { touched?: boolean }): JSX.Element {
  return (
    <svg class="snout" viewBox="0 0 64 54" aria-hidden="true">
      <path d="M32 5C13 5 1 19 1 33s13 20 31 20 31-6 31-20S51 5 32 5z" fill="#d9607f" />
      <path d="M32 1C13 1 1 15 1 29s13 20 31 20 31-6 31-20S51 1 32 1z" fill="#ffa9bd" />
      <path
        d="M13 15q6-7 15-8"
        fill="none"
        stroke="#fff9"
        stroke-width="2.5"
        stroke-linecap="round"
      />
      <ellipse cx="21" cy="28" rx="5.5" ry="9" fill="#8f2c49" />
      <ellipse cx="43" cy="28" rx="5.5" ry="9" fill="#8f2c49" />
      {touched && <Finger at={22} />}
    </svg>
  );
}
