/** Pictures of what a deal won or cost. The words beside them say the same. */

import type { JSX } from "preact";
import { Card } from "../../../art/Card";
import { BrokenHeart } from "../../../art/Heart";
import { Icon } from "../../../art/Icon";
import { Snout } from "../../../art/Snout";
import { Spoon } from "../../../art/Spoon";
import { Ending, Game, type Snapshot } from "../../../generated/spoons/game/v1/table_pb";
import { t } from "../../../language/screens";
import { type TableState, viewerOf } from "../../../match/table-state";
import { times } from "../../../platform/lists";
import { bestSet } from "../../../table/hand/set";
import type { Outcome } from "./outcome";

/** A heart, or in Pig a letter. A deal that is played to the bell costs neither. */
export function Penalty({ table, seat }: { table: Snapshot; seat: number }): JSX.Element | null {
  const { ending, game, startingLives: all, seats } = table;
  if (ending === Ending.BELL) return null;
  if (game !== Game.PIG) return <BrokenHeart />;
  const letter = t.pig.words[all - 1]?.[all - 1 - (seats[seat]?.lives ?? 0)];
  return <span class="letter" data-letter={letter} aria-hidden="true" />;
}

function Loss({ table }: { table: Snapshot }): JSX.Element {
  const [seat, hasHearts] = [
    viewerOf(table),
    table.game !== Game.PIG && table.ending !== Ending.BELL,
  ];
  const left = hasHearts ? (table.seats[seat]?.lives ?? 0) : 0;
  return (
    <>
      {times(left, (life) => (
        <Icon key={life} name="life" />
      ))}
      <Penalty table={table} seat={seat} />
    </>
  );
}

export function Token({ state, outcome }: { state: TableState; outcome: Outcome }): JSX.Element {
  const { table } = state;
  let picture = table.game === Game.PIG ? <Snout touched /> : <Spoon />;
  if (outcome === "lost" || outcome === "out") picture = <Loss table={table} />;
  const cards = outcome === "first" || outcome === "four" ? bestSet(state) : [];
  return (
    <div class="token" translate={false}>
      {cards.length ? cards.map((card) => <Card key={card} card={card} />) : picture}
    </div>
  );
}
