import type { JSX } from "preact";
import "./card.css";

/** Each is drawn in a square of 100. */
const SUITS: Record<string, string> = {
  H: "M50 94C22 70 4 53 4 32 4 17 15 7 28 7c9 0 17 5 22 14C55 12 63 7 72 7c13 0 24 10 24 25 0 21-18 38-46 62z",
  D: "M50 1C61 19 75 36 90 50 75 64 61 81 50 99 39 81 25 64 10 50 25 36 39 19 50 1z",
  S: "M50 2C24 28 6 40 6 59c0 13 10 21 21 21 8 0 14-3 19-9-1 11-5 19-12 27h32c-7-8-11-16-12-27 5 6 11 9 19 9 11 0 21-8 21-21C94 40 76 28 50 2z",
  C: "M50 3a22 22 0 0 0-17 36A22 22 0 1 0 46 69c-1 12-5 21-12 29h32c-7-8-11-17-12-29a22 22 0 1 0 13-30A22 22 0 0 0 50 3z",
};
const CROWNS: Record<string, string> = {
  J: "M24 92 28 70q22-18 44 0l4 22z",
  Q: "M22 92 16 66l14 9 6-16 14 14 14-14 6 16 14-9-6 26z",
  K: "M20 92 14 60l20 14 16-22 16 22 20-14-6 32z",
};

export function rankOf(card: string): string {
  return card[0] === "T" ? "10" : (card[0] ?? "");
}

/** A card's face. The rank takes the top third, so that five of them read at a glance on a phone. */
export function Card({ card }: { card: string }): JSX.Element {
  const [rank = "", suit = ""] = card;
  const crown = CROWNS[rank];
  return (
    <svg class={`card suit-${suit}`} viewBox="0 0 100 140" aria-hidden="true">
      <rect class="card-paper" x="1" y="1" width="98" height="138" rx="11" />
      <text x="9" y="50" textLength={rank === "T" ? 54 : undefined} lengthAdjust="spacingAndGlyphs">
        {rankOf(card)}
      </text>
      <path d={SUITS[suit]} transform="translate(66 14) scale(.26)" />
      {crown && <path class="card-crown" d={crown} transform="translate(0 2)" />}
      <path
        d={SUITS[suit]}
        transform={crown ? "translate(32 97) scale(.36)" : "translate(19 65) scale(.62)"}
      />
    </svg>
  );
}
