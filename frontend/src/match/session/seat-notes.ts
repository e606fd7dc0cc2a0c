/** What only the page knows of a match, kept so that a reload or a second tab shows the same. */

import { read, write } from "../../platform/storage";

export interface SeatNotes {
  deal: number;
  /** The hand in key order. */
  slots: (string | undefined)[];
  /** The score service's total after each number of deals. */
  totals: (number | undefined)[];
}

const itemsOf = (list = ""): (string | undefined)[] =>
  list.split(",").map((one) => one || undefined);

export function notesOf(matchId: string): SeatNotes {
  const [id, deal, slots, totals] = read("seat").split(" ");
  if (id !== matchId) return { deal: 0, slots: [], totals: [0] };
  return {
    deal: Number(deal),
    slots: itemsOf(slots),
    totals: itemsOf(totals).map((total) => (total ? Number(total) : undefined)),
  };
}

export function keepNotes(
  matchId: string,
  { deal, slots, totals }: SeatNotes,
  token: string,
): void {
  write("seat", `${matchId} ${deal} ${slots} ${totals}`, token);
}
