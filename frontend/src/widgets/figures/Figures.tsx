/** Ways of showing numbers: a row of tiles, and a board's rows. */

import type { JSX } from "preact";
import type { Entry } from "../../api/shapes";
import { format } from "../../language";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import "./figures.css";

export type Tile = [label: string, figure: string];

export function Tiles({ tiles }: { tiles: Tile[] }): JSX.Element {
  return (
    <dl class="tiles">
      {tiles.map(([label, figure]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export function BoardRows({ entries, me }: { entries: Entry[]; me?: string }): JSX.Element {
  return (
    <table class="board">
      <thead>
        <tr>
          <th scope="col">{t.board.rank}</th>
          <th scope="col">{t.board.name}</th>
          <th scope="col">{t.board.points}</th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <tr
            key={entry.player_id}
            data-me={entry.player_id === me || undefined}
            data-rank={entry.rank}
          >
            <td>
              <span>{format.number(entry.rank)}</span>
            </td>
            <td>
              <a href={`#/player/${entry.player_id}`}>
                <span>
                  {nameOf(entry)}
                  {entry.player_id === me && <small> ({t.board.you})</small>}
                </span>
                <span class="quiet">{t.board.playTime(format.clock(entry.play_ms))}</span>
              </a>
            </td>
            <td>{format.number(entry.points)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
