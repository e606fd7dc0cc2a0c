import type { JSX } from "preact";
import "./heart.css";

const CRACK = "l-2 5 4 2.5-3 3.5z";

/** It cracks in two as it appears. */
export function BrokenHeart(): JSX.Element {
  return (
    <svg class="broken-heart" viewBox="0 0 24 24" aria-hidden="true">
      <path d={`M12 21C6 16 2.5 12.5 2.5 8.5A5 5 0 0 1 12 6${CRACK}`} />
      <path d={`M12 21c6-5 9.5-8.5 9.5-12.5A5 5 0 0 0 12 6${CRACK}`} />
    </svg>
  );
}
