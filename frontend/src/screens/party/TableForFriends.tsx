/** All that happens at a table: joining it, its lobby, its matches and their replays. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../language/screens";
import { Party } from "../../match/party/party";
import type { TableView } from "../../platform/address";
import { go, type ScreenProps } from "../../platform/router";
import { useWakeLock } from "../../platform/wake-lock";
import { onDemand } from "../../widgets/on-demand";
import { Page } from "../../widgets/Page";
import { CodeForm } from "./CodeForm";
import { Lobby } from "./Lobby";
import { useClubOf } from "./of-club";
import { PartyMatch } from "./PartyMatch";
import { Unreachable } from "./Trouble";
import "./party.css";

const Replay = onDemand(async () => (await import("../replay/Replay")).Replay);

export function TableForFriends({ path: [typed, view] }: ScreenProps): JSX.Element {
  const [tries, setTries] = useState(0);
  if (!typed) return <CodeForm />;
  return (
    <AtTable
      key={`${tries} ${typed}`}
      typed={typed}
      view={view as TableView | undefined}
      onRetry={() => setTries(tries + 1)}
    />
  );
}

interface Props {
  typed: string;
  /** With none, whoever was dealt into the latest match sees it, and anyone else the lobby. */
  view?: TableView;
  onRetry(): void;
}

function AtTable({ typed, view, onRetry }: Props): JSX.Element {
  const party = useMemo(() => new Party(typed), []);
  party.joins = view !== "replay";
  useLayoutEffect(() => party.attend(), []);
  const table = party.table.value;
  const refusal = party.refusal.value;
  const dealtIn = Boolean(table?.people.some((one) => one.caller && one.dealtIn));
  // A match that begins takes everyone to it, and the address gets the code's one right form.
  useLayoutEffect(() => {
    if (!table) return;
    const wanted = table.inPlay ? (dealtIn ? undefined : "match") : view;
    if (wanted !== view || table.code !== typed)
      go(`table/${table.code}${wanted ? `/${wanted}` : ""}`, { replace: true });
  }, [table?.code, table?.matchId, table?.inPlay]);
  useLayoutEffect(() => void (refusal && party.joins && onRetry()), [view]);
  // A phone that went to sleep would miss the start.
  useWakeLock(!refusal);
  useClubOf(party);

  if (refusal) {
    // The form leads to the table's own address, which takes a seat.
    return (
      <CodeForm
        typed={typed}
        refusal={refusal}
        onRetry={view ? undefined : onRetry}
        onWatch={() => party.watch()}
      />
    );
  }
  if (!table) {
    return (
      <Page title={t.party.title}>
        {party.unreachable.value ? (
          <Unreachable party={party} />
        ) : (
          <p class="waiting" role="status">
            {party.joins ? t.party.joining : t.loading}
          </p>
        )}
      </Page>
    );
  }
  const { code, matchId, inPlay } = table;
  if (view === "replay" && matchId && !inPlay)
    return <Replay path={[matchId]} back={`table/${code}${dealtIn ? "" : "/match"}`} />;
  if (!matchId || view === "lobby" || (!view && !dealtIn && !inPlay))
    return <Lobby party={party} table={table} noReplay={view === "replay"} />;
  return <PartyMatch key={matchId} party={party} table={table} />;
}
