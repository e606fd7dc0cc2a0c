/** A finished tournament, as its club keeps it. */

import type { JSX } from "preact";
import type { InClubProps } from "../../../api/clubs";
import { type Standings, tournaments } from "../../../api/tournaments";
import { format } from "../../../language";
import { words as clubWords } from "../../../language/club";
import { nicknameOf } from "../../../language/player-names";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { useLoaded } from "../../../loading/loading";
import { saveFile } from "../../../platform/download";
import { useAttempt } from "../../../widgets/attempt";
import { Page } from "../../../widgets/Page";
import { Waiting } from "../../../widgets/Waiting";
import { Action } from "../Action";
import { Replays, roundName } from "../Replays";
import { describe } from "./OnTheBoard";
import "../../../widgets/figures/figures.css";

export function FinalStandings({ id, ...props }: InClubProps & { id: string }): JSX.Element {
  const { club } = props;
  const loaded = useLoaded(async () => (await tournaments.standings(club.id, id)) ?? null, id);
  return (
    <Page title={words.title} back={`club/${club.code}/board`}>
      {loaded.value ? (
        <Showing {...props} standings={loaded.value} />
      ) : loaded.value === null ? (
        <p class="notice refusal" role="alert" data-refusal="missing">
          {words.board.missing}
        </p>
      ) : (
        <Waiting on={loaded} />
      )}
    </Page>
  );
}

function Showing({ club, own, standings }: InClubProps & { standings: Standings }): JSX.Element {
  const { run, busy, outcome } = useAttempt();
  const { id, entries } = standings;
  const save = async (): Promise<string> => {
    const sheet = await tournaments.spreadsheet(club.id, id);
    saveFile(sheet.name, sheet);
    return "";
  };
  const played = entries.find((one) => one.player_id === own.player_id)?.matches ?? [];
  return (
    <>
      <p class="quiet">{describe(standings)}</p>
      <Replays rounds={played.map(({ round, match_id: matchId }) => ({ round, matchId }))} />
      <table class="board standings">
        <thead>
          <tr>
            <th scope="col">{t.party.place}</th>
            <th scope="col">{t.board.name}</th>
            <th scope="col">{t.board.points}</th>
          </tr>
        </thead>
        <tbody>
          {entries.map((one) => (
            <tr
              key={one.player_id}
              data-rank={one.rank}
              data-me={one.player_id === own.player_id || undefined}
            >
              <td>
                <span>{format.number(one.rank)}</span>
              </td>
              <td>
                {nicknameOf(one)}{" "}
                {one.finalist && <small class="quiet">{words.board.finalist}</small>}
              </td>
              <td>{format.number(one.points)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="quiet">{words.finalDecides}</p>
      <Action name="csv" label={clubWords.download} disabled={busy} onPress={() => run(save)} />
      {outcome}
      <EveryTable entries={entries} />
    </>
  );
}

function EveryTable({ entries }: Pick<Standings, "entries">): JSX.Element {
  const tables = new Map<string, { round: number; names: string[] }>();
  for (const entry of entries) {
    for (const { round, match_id: id } of entry.matches)
      tables.set(id, { round, names: [...(tables.get(id)?.names ?? []), nicknameOf(entry)] });
  }
  return (
    <details id="every-table" class="box">
      <summary>{words.board.everyTable}</summary>
      {[...tables]
        .sort(([, a], [, b]) => a.round - b.round)
        .map(([id, { round, names }]) => (
          <a key={id} class="club-row" href={`#/replay/${id}`}>
            <span>
              <b>{roundName(round)}</b>
              <span class="quiet">{names.join(", ")}</span>
            </span>
          </a>
        ))}
    </details>
  );
}
