/** How a match ended, at a glance. All but its words is decoration. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Face } from "../../art/Face";
import { Icon } from "../../art/Icon";
import { Snout } from "../../art/Snout";
import { Spoon } from "../../art/Spoon";
import { Game, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { times } from "../../platform/lists";
import { lookOf } from "../../table/positions";
import { nearMiss } from "./near-miss";
import "./banner.css";

const PIECES = 36;
const MOST_FACES = 3;

interface Props {
  table: Snapshot;
  title: string;
  won: boolean;
}

export function Banner({ table, title, won }: Props): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), []);
  const stillIn = table.seats.flatMap(({ lives }, seat) => (lives ? seat : []));
  const shown = table.winner === undefined ? stillIn.slice(0, MOST_FACES) : [table.winner];
  const beaten = [...table.seats.keys()].filter((seat) => seat !== table.winner);
  const Flank = table.game === Game.PIG ? Snout : Spoon;
  const line = won ? "" : nearMiss(table);
  return (
    <div class="result-banner">
      {won && <Confetti />}
      <div class="victors" aria-hidden="true">
        {won && <Flank />}
        {shown.map((seat) => (
          <span key={seat}>
            <Face {...lookOf(table, seat)} mood="smug" />
            {seat === table.winner && <Icon name="trophy" />}
          </span>
        ))}
        {won && <Flank />}
      </div>
      <h2 ref={heading} tabIndex={-1}>
        {title}
      </h2>
      {won && (
        <div class="beaten" aria-hidden="true">
          {beaten.map((seat) => (
            <Face key={seat} {...lookOf(table, seat)} mood="hurt" />
          ))}
        </div>
      )}
      {line && <p id="near-miss">{line}</p>}
    </div>
  );
}

/** Steps by irrational fractions, which spreads the pieces evenly and with no pattern. */
const spread = (piece: number, step: number): number => (piece * step) % 1;

function Confetti(): JSX.Element {
  return (
    <div class="sprinkles" aria-hidden="true">
      {times(PIECES, (piece) => {
        const style = {
          "--x": (piece % 2 ? 1 : -1) * (0.5 + spread(piece, 0.7549) / 2),
          "--y": spread(piece, 0.5698),
          "--turn": `${360 * spread(piece, 0.618)}deg`,
        };
        return <i key={piece} style={style} />;
      })}
    </div>
  );
}
