/** What a member's views of a club share. */

import { type ClubBoard, clubs, orRefusal } from "../../api/clubs";
import type { Loaded } from "../../loading/loading";
import { usePolled } from "../../loading/polling";

export const POLL_MS = 4000;

export function useBoard(club: string, period: string): Loaded<ClubBoard | string> {
  return usePolled(() => clubs.board(club, period).catch(orRefusal), `${club} ${period}`, POLL_MS);
}
