/** The middle of the wall, at each stage. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Emblem } from "../../../art/Emblem";
import type { Entrant, Tournament } from "../../../generated/spoons/game/v1/tournament_pb";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { gameNameOf } from "../../../match/games";
import { leadersOf, type StageName } from "../../../match/tournament/stages";
import { playCue } from "../../../platform/sounds";
import { calledBy, commentaryOn } from "../news";
import { Confetti, PODIUM_SIZE, Podium, STEPS } from "../Podium";
import { Ranks } from "../Ranks";
import { TABLE_SIZES, TableInSight } from "../TableInSight";
import { Arrivals } from "./Arrivals";
import { Fitted, type Space } from "./Fitted";
import { capacity, fit } from "./fit";

interface Props {
  tournament: Tournament;
}

/** In ems: a row of the ranks, and how much of it is not the name's. */
const ROW = { width: 13.5, height: 2.15 };
const BESIDE_A_NAME = 8.2;
const MOST_BESIDE = 10;
const MOST_ALONE = 12;

const inType = (size: number) => ({ fontSize: `${size}px` });

function Lobby({ tournament: { entrants, settings } }: Props): JSX.Element {
  return (
    <section class="scene">
      <h2 aria-live="polite">
        {entrants.length ? words.players(entrants.length) : words.wall.join}
      </h2>
      {entrants.length ? (
        <Fitted draw={(space) => <Arrivals {...{ entrants, space }} />} />
      ) : (
        <Emblem name={<span />} line={words.wall.nobody} />
      )}
      <p class="caption">{words.rules[gameNameOf(settings?.game)]}</p>
    </section>
  );
}

function Leaders({ entrants, most }: { entrants: Entrant[]; most: number }): JSX.Element {
  const draw = (space: Space): JSX.Element => {
    const shown = entrants.slice(0, Math.min(most, capacity(ROW, space, space.legible)));
    // Laid out for a few more, so that the first to score does not fill the wall.
    const { columns, size } = fit(Math.max(5, shown.length), ROW, space);
    const used = shown.length > 5 ? columns : 1;
    const type = used < columns ? Math.min(size, space.height / 5 / ROW.height) : size;
    const width = Math.min(space.width / used / type, 22);
    const rows = Math.max(1, Math.ceil(shown.length / used));
    const style = { ...inType(type), "--rows": rows, "--width": `${width}em` };
    return <Ranks entrants={shown} room={width - BESIDE_A_NAME} style={style} />;
  };
  return <Fitted draw={draw} />;
}

function Round({ tournament }: Props): JSX.Element {
  const { tables, settings, pointsPending } = tournament;
  const leaders = leadersOf(tournament);
  const draw = (space: Space): JSX.Element => {
    const hasNames = fit(tables.length, TABLE_SIZES.named, space).size >= space.legible * 0.7;
    const look = hasNames ? "named" : "bare";
    const { columns, size } = fit(tables.length, TABLE_SIZES[look], space);
    const width = `${columns * TABLE_SIZES[look].width + 0.1}em`;
    return (
      <div id="tables" style={{ ...inType(size), width }}>
        {tables.map((table) => (
          <TableInSight key={table.number} {...{ table, look }} game={gameNameOf(settings?.game)} />
        ))}
      </div>
    );
  };
  return (
    <div class="scenes">
      <div class="scene">
        <Fitted draw={draw} />
      </div>
      <section id="ranks" class="scene beside">
        <h2>{words.leaders}</h2>
        {leaders.length ? (
          <Leaders entrants={leaders} most={MOST_BESIDE} />
        ) : (
          <p class="caption">{words.noPointsYet}</p>
        )}
        {pointsPending && <p class="caption">{words.pointsPending}</p>}
      </section>
    </div>
  );
}

function Standings({ tournament }: Props): JSX.Element {
  return (
    <div id="ranks" class="scene">
      <Leaders entrants={leadersOf(tournament)} most={MOST_ALONE} />
      <p class="caption">{tournament.pointsPending ? words.pointsPending : words.toTheFinal}</p>
    </div>
  );
}

function Final({ tournament: { tables, settings } }: Props): JSX.Element | null {
  const [table] = tables;
  if (!table) return null;
  const draw = (space: Space): JSX.Element => (
    <div style={inType(fit(1, TABLE_SIZES.final, space).size)}>
      <TableInSight table={table} game={gameNameOf(settings?.game)} look="final" />
    </div>
  );
  return (
    <div class="scene">
      <Fitted draw={draw} />
      <p class="commentary" role="status">
        {commentaryOn(table)}
      </p>
    </div>
  );
}

function Winners({ tournament }: Props): JSX.Element {
  const leaders = leadersOf(tournament);
  const [winner] = leaders;
  useLayoutEffect(() => playCue("won"), []);
  const draw = (space: Space): JSX.Element => (
    <div style={inType(fit(1, PODIUM_SIZE, space).size)}>
      <Podium entrants={leaders} />
    </div>
  );
  return (
    <div id="ranks" class="scenes">
      <Confetti />
      <div class="scene">
        {winner && (
          <p class="commentary" role="status">
            {t.party.wins(calledBy(winner))}
          </p>
        )}
        <Fitted draw={draw} />
      </div>
      {leaders.length > STEPS + 1 && (
        <div class="scene beside">
          <Leaders entrants={leaders.slice(STEPS)} most={MOST_BESIDE - STEPS} />
          <p class="caption">{words.finalDecides}</p>
        </div>
      )}
    </div>
  );
}

export const STAGES: Partial<Record<StageName, (props: Props) => JSX.Element | null>> = {
  lobby: Lobby,
  round: Round,
  standings: Standings,
  final: Final,
  podium: Winners,
};
