import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Face } from "../../art/Face";
import type { Entrant } from "../../generated/spoons/game/v1/tournament_pb";
import { format } from "../../language";
import { Nickname } from "./Nickname";
import { calledBy } from "./news";

const SLIDING = { duration: 700, easing: "ease-in-out" };

interface Props {
  entrants: Entrant[];
  /** The ems that a name has. */
  room?: number;
  me?: string;
  style?: Record<string, string | number>;
}

/** Each row's bar shows its points against the best. */
export function Ranks({ entrants, room, me, style }: Props): JSX.Element {
  const list = useSliding(entrants.map((one) => one.playerId).join());
  const best = Math.max(1, ...entrants.map((one) => one.points));
  return (
    <ol ref={list} class="leaders" style={style}>
      {entrants.map((one) => (
        <li
          key={one.playerId}
          data-rank={one.rank}
          data-points={one.points}
          data-me={one.playerId === me || undefined}
        >
          <i style={{ transform: `scaleX(${one.points / best})` }} />
          <span class="medal">{format.number(one.rank)}</span>
          <Face seat={0} face={one.face} />
          <Nickname name={calledBy(one)} room={room} />
          <b key={one.points}>{format.number(one.points)}</b>
        </li>
      ))}
    </ol>
  );
}

/** When the order changes, each row slides from where it was. */
function useSliding(order: string): RefObject<HTMLOListElement | null> {
  const list = useRef<HTMLOListElement>(null);
  const places = useRef(new WeakMap<Element, [number, number]>());
  useLayoutEffect(() => {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const row of list.current?.querySelectorAll("li") ?? []) {
      const [x, y] = [row.offsetLeft, row.offsetTop];
      const [fromX, fromY] = places.current.get(row) ?? [x, y];
      places.current.set(row, [x, y]);
      if (fromX !== x || fromY !== y)
        row.animate({ transform: [`translate(${fromX - x}px, ${fromY - y}px)`, "none"] }, SLIDING);
    }
  }, [order]);
  return list;
}
