/** What a day's board shows besides its rows. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Board, Me } from "../../api/shapes";
import { Emblem } from "../../art/Emblem";
import { format } from "../../language";
import { familiarNameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useToday } from "../../match/today";
import { DailyButton, StartFault } from "../../widgets/Starters";

const PAR_ASKS = 20;
const PAR_ASK_MS = 3000;

export function Par({ board: { par } }: { board: Board }): JSX.Element | null {
  if (!par) return null;
  return (
    <p id="par" data-points={par.points}>
      <b>{t.par.labelled(format.number(par.points))}</b>
      <span class="quiet">{t.par.about}</span>
    </p>
  );
}

interface Props {
  board: Board;
  me?: Me;
  refresh(): void;
}

/** For a board that is still open. Asking the game service about today is what brings its par. */
export function BeFirst({ board, me, refresh }: Props): JSX.Element {
  const today = useToday().value;
  const asks = useRef(0);
  useLayoutEffect(() => {
    if (board.par || board.period !== today?.day || asks.current++ >= PAR_ASKS) return;
    const timer = setTimeout(refresh, PAR_ASK_MS);
    return () => clearTimeout(timer);
  }, [board, today?.day]);
  return (
    <>
      <div class="felt poster">
        <Emblem name={<h2>{t.board.beFirst}</h2>} line={t.board.empty} />
      </div>
      <Par board={board} />
      <DailyButton today={today} player={me && familiarNameOf(me)} primary />
      <StartFault />
    </>
  );
}
