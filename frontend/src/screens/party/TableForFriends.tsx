/** One address for all that happens at a table: joining it, its lobby and its matches. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { ScreenProps } from "../../App";
import { t } from "../../language";
import { Party } from "../../match/party";
import { decoded } from "../../platform/router";
import { useStore } from "../../platform/store";
import { Page } from "../../widgets/Page";
import { CodeForm } from "./CodeForm";
import { Lobby } from "./Lobby";
import { PartyMatch } from "./PartyMatch";
import "./party.css";

export function TableForFriends({ path: [inAddress = ""] }: ScreenProps): JSX.Element {
  const [tries, setTries] = useState(0);
  const typed = decoded(inAddress);
  if (!typed) return <CodeForm />;
  return <AtTable key={`${tries} ${typed}`} typed={typed} onRetry={() => setTries(tries + 1)} />;
}

function AtTable({ typed, onRetry }: { typed: string; onRetry(): void }): JSX.Element {
  const party = useMemo(() => new Party(typed), []);
  useLayoutEffect(() => party.attend(), []);
  const table = useStore(party.table);
  const refusal = useStore(party.refusal);
  const trouble = useStore(party.trouble);
  // A match stays on the screen after its end, until the player goes back or another begins.
  const [shown, show] = useState("");
  useLayoutEffect(() => {
    if (table?.inPlay) show(table.matchId);
  }, [table?.matchId, table?.inPlay]);
  useLayoutEffect(() => {
    if (table) history.replaceState(null, "", `#/table/${table.code}`);
  }, [table?.code]);

  if (refusal) return <CodeForm typed={typed} refusal={refusal} onRetry={onRetry} />;
  if (!table) {
    return (
      <Page title={t.party.title}>
        <p class="waiting" role="status">
          {trouble ? t.party.troubles.offline : t.party.joining}
        </p>
      </Page>
    );
  }
  if (!shown) return <Lobby party={party} table={table} />;
  return <PartyMatch key={shown} matchId={shown} {...{ party, table }} onBack={() => show("")} />;
}
