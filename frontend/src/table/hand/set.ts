import type { TableState } from "../../match/table-state";

/** The cards of the rank that the viewer has most of, or none. Of two pairs, it is the older. */
export function bestSet({ table, passing }: TableState): string[] {
  const held = table.hand.filter((card) => card !== passing);
  const sets = held.map(([rank]) => held.filter((card) => card[0] === rank));
  return sets.reduce((best, set) => (set.length > Math.max(1, best.length) ? set : best), []);
}

export const hasFour = (state: TableState): boolean => bestSet(state).length === 4;

/** For each slot, how far its card leans toward the middle of the set: 1 to the right, -1 left. */
export function leansOf(slots: TableState["slots"], set: string[]): number[] {
  const members = slots.filter((card) => card && set.includes(card));
  return slots.map((card) =>
    members.includes(card) ? 1 - (2 * members.indexOf(card)) / (members.length - 1) : 0,
  );
}
