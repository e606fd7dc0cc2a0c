import type { JSX } from "preact";

const OUTLINE =
  "M20 2C9 2 3 15 3 28c0 12 6 19 12 23 2 2 2 5 2 9l-3 67c0 7 2 11 6 11s6-4 6-11l-3-67c0-4 0-7 2-9 6-4 12-11 12-23C37 15 31 2 20 2z";

export function Spoon(): JSX.Element {
  return (
    <svg class="spoon" viewBox="0 0 40 140" aria-hidden="true">
      <path d={OUTLINE} fill="#0004" transform="translate(2.5 2)" />
      <path d={OUTLINE} fill="#e9eef2" stroke="#6f7f8b" stroke-width="1.2" />
      <ellipse cx="20" cy="26" rx="12.5" ry="19" fill="#b4c1cb" />
      <ellipse cx="18.5" cy="24" rx="10" ry="16.5" fill="#d3dce3" />
      <path d="M22 64l2.5 62c0 5-1 8-3 9z" fill="#b4c1cb" />
      <path
        d="M15 14c-3 4-4 9-3.5 14"
        fill="none"
        stroke="#fff"
        stroke-width="2.6"
        stroke-linecap="round"
      />
    </svg>
  );
}
