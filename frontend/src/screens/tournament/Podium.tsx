import type { JSX } from "preact";
import { Face } from "../../art/Face";
import { Icon } from "../../art/Icon";
import { Spoon } from "../../art/Spoon";
import type { Entrant } from "../../generated/spoons/game/v1/tournament_pb";
import { format } from "../../language";
import { words } from "../../language/tournament";
import { times } from "../../platform/lists";
import { Nickname } from "./Nickname";
import { calledBy } from "./news";
import "./podium.css";

export const STEPS = 3;
/** In ems. */
export const PODIUM_SIZE = { width: 19.5, height: 14.5 };
const NAME_ROOM = 6.2;
const CONFETTI = 48;

export function Podium({ entrants }: { entrants: Entrant[] }): JSX.Element {
  return (
    <ol class="podium">
      {entrants.slice(0, STEPS).map((one, step) => (
        <li key={one.playerId} data-rank={one.rank} data-points={one.points}>
          <div class="cheered">
            {step === 0 && (
              <>
                <Spoon />
                <Spoon />
              </>
            )}
            <Face seat={0} face={one.face} />
          </div>
          <p>
            <Nickname name={calledBy(one)} room={NAME_ROOM} />
          </p>
          <div class="step">
            {step === 0 && <Icon name="trophy" />}
            <b>{format.number(one.rank)}</b>
            <small>{words.points(one.points)}</small>
          </div>
        </li>
      ))}
    </ol>
  );
}

/** Irrational strides scatter it evenly, and the same at every render. */
export function Confetti(): JSX.Element {
  const scattered = (piece: number, stride: number): string => ((piece * stride) % 1).toFixed(3);
  return (
    <div class="confetti">
      {times(CONFETTI, (piece) => (
        <i
          key={piece}
          style={{ "--x": scattered(piece, 0.618), "--y": scattered(piece, 0.4142) }}
        />
      ))}
    </div>
  );
}
