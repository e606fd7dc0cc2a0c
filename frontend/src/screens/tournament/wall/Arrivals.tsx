/** Who has come. When there are too many to read, the latest are named, so each sees their own. */

import type { JSX } from "preact";
import { Face } from "../../../art/Face";
import type { Entrant } from "../../../generated/spoons/game/v1/tournament_pb";
import { words } from "../../../language/tournament";
import { Nickname, roomFor } from "../Nickname";
import { calledBy } from "../news";
import type { Space } from "./Fitted";
import { A_CLASS, capacity, fit } from "./fit";

/** Up to this many, each has a large face above their name. */
const FEW = 12;

export function Arrivals({ entrants, space }: { entrants: Entrant[]; space: Space }): JSX.Element {
  const [isFew, room] = [entrants.length <= FEW, roomFor(entrants.map(calledBy))];
  const cell = isFew ? { width: room + 0.6, height: 5.6 } : { width: room + 3.1, height: 2.3 };
  const most = Math.max(A_CLASS, capacity(cell, space, space.legible));
  const earlier = entrants.length > most ? entrants.length - most + 1 : 0;
  const { columns, size } = fit(Math.min(most, entrants.length), cell, space);
  const style = {
    fontSize: `${Math.min(size, space.legible * 2.2)}px`,
    width: `${columns * cell.width + 0.1}em`,
    "--width": `${cell.width}em`,
  };
  return (
    <ul id="entrants" data-few={isFew || undefined} style={style}>
      {entrants.slice(earlier).map((one) => (
        <li key={one.playerId} data-player={one.playerId} data-away={one.away || undefined}>
          <Face seat={0} face={one.face} />
          <Nickname name={calledBy(one)} room={room} />
        </li>
      ))}
      {earlier > 0 && (
        <li class="earlier">
          <Nickname name={words.wall.more(earlier)} room={room + 1.6} />
        </li>
      )}
    </ul>
  );
}
