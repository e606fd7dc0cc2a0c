import type { JSX } from "preact";
import { scores } from "../../api/scores";
import type { Board, Me, Result } from "../../api/shapes";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { weekOf } from "../../platform/dates";

/** How many of the player's unranked matches are searched for a Daily that was taken off. */
const LOOK_BACK = 100;

/** Why the player is not on a board. */
export function Absence({ me, board }: { me: Me; board: Board }): JSX.Element | null {
  const history = useLoaded(() =>
    scores.history(me.player_id, { ranked: "false", limit: LOOK_BACK }),
  ).value;
  if (!history) return null;
  const isOfBoard = ({ day }: Result): boolean =>
    Boolean(day && [day, weekOf(day), "all-time"].includes(board.period));
  const off = history.results.find((one) => isOfBoard(one) && (one.held || one.voided));
  const unplayed = board.closed ? t.board.wasAbsent : t.board.absent;
  const ofDaily = off && (off.held ? t.result.held : t.result.voided);
  return (
    <p id="absent" class="notice">
      {me.hidden ? t.settings.hidden : (ofDaily ?? unplayed)}
    </p>
  );
}
