import type { Result } from "../api/scores";

/** A match in a line, with one mark for each deal. */
export function marksOf({ deals }: Result): string {
  return deals
    .map((deal) => (deal.four_of_a_kind_grab ? "⭐" : deal.survived ? "🥄" : "💔"))
    .join("");
}
