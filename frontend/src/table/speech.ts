/** The table in words, above all for screen readers. */

import { type Game, Phase } from "../generated/spoons/game/v1/table_pb";
import { t } from "../language/screens";
import { gameNameOf } from "../match/games";
import type { Happening } from "../match/seating";
import { newCard, type TableState, viewerOf } from "../match/table-state";
import { hasFour } from "./hand/set";

/** The words that differ between the two games. */
export const wordsOf = ({ game }: { game: Game }) => t[gameNameOf(game)];

export function spokenRank([rank = ""]: string): string {
  return t.ranks[rank] ?? rank;
}

export function spokenCard(card: string): string {
  return t.card(spokenRank(card), t.suits[card[1] ?? ""] ?? "");
}

/** The new card, then the hand in key order. Suits never matter, and would double the time. */
export function spokenHand(state: TableState): string {
  const fresh = newCard(state);
  const ranks = state.slots.flatMap((card) => (card ? [spokenRank(card)] : [])).join(", ");
  if (hasFour(state)) return `${wordsOf(state.table).hasFour} ${ranks}`;
  return fresh ? `${t.table.isNew} ${spokenRank(fresh)}. ${ranks}` : ranks;
}

export function announcement(happening: Happening, state: TableState): string | undefined {
  if (happening.kind !== "event") return undefined;
  const { event, before } = happening;
  const { table } = state;
  switch (event.case) {
    case "cardPickedUp":
      // In a scramble, nothing may talk over the news of it.
      return event.value.card && table.phase === Phase.PASSING ? spokenHand(state) : undefined;
    case "spoonTaken":
      if (event.value.seat === viewerOf(table)) return wordsOf(table).safe;
      return before?.table.phase === Phase.PASSING ? wordsOf(table).scramble : undefined;
    case "grabBarred":
      return event.value.earlyReach ? wordsOf(table).tooEarly : undefined;
    case "standIn":
      return event.value.playing && event.value.seat === table.viewer
        ? t.party.botPlaysForYou
        : undefined;
    case "snapshot":
      if (!table.countdownMs || table.phase !== Phase.PASSING) return undefined;
      return `${t.table.deal(table.deal)}. ${spokenHand(state)}`;
    default:
      return undefined;
  }
}
