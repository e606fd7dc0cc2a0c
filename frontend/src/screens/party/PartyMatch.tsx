import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../../art/Icon";
import { t } from "../../language/screens";
import { type AtTableProps, isHost } from "../../match/party/party";
import { ownSeat, shownPhase } from "../../match/table-state";
import { go } from "../../platform/router";
import { useNames } from "../../players/fresh-names";
import { Confirm } from "../../widgets/Confirm";
import { MatchTable, useSession } from "../match/MatchTable";
import { FriendsResult } from "../result/FriendsResult";
import { SitOut, Start } from "./Start";
import { Tally } from "./Tally";
import { Failed } from "./Trouble";

const NAMES_MS = 30_000;

export function PartyMatch({ party, table }: AtTableProps): JSX.Element {
  const session = useSession(table.matchId);
  const lobby = `table/${table.code}/lobby`;
  const onBack = (): void => go(lobby);
  const state = session.state.value;
  const [asking, ask] = useState(false);
  const playing = Boolean(state && shownPhase(state) !== "over");
  useNames(state?.table.seats.flatMap((seat) => seat.playerId || []) ?? [], NAMES_MS);
  const isRefused = session.stream.link.value === "missing";
  useLayoutEffect(() => {
    // The table knows why a match is refused, as it is after a removal from its club.
    party.playing = playing && !isRefused;
    return () => {
      party.playing = false;
    };
  }, [playing, isRefused]);

  // An onlooker who was long away is refused the match until they have joined the table again.
  useLayoutEffect(() => {
    if (!isRefused) return;
    if (table.inPlay) session.stream.open();
    else go(lobby, { replace: true });
  }, [table]);

  const exit = (
    <button
      type="button"
      class="round"
      data-action="exit"
      aria-label={playing ? (isHost(table) ? t.party.leaveOrEnd : t.party.leave) : t.party.toLobby}
      onClick={() => (playing ? ask(true) : onBack())}
    >
      <Icon name={playing ? "close" : "back"} />
    </button>
  );
  const end = async (): Promise<void> => ask(!(await party.endMatch(table.matchId)));
  const question = asking && playing && (
    <section class="panel stack">
      <Confirm
        question={state && ownSeat(state.table)?.lives ? t.party.leaveSure : t.party.leaveWatching}
        busy={party.leaving.value}
        yes={t.party.leave}
        onYes={() => party.leave()}
        onNo={() => ask(false)}
      >
        <Failed party={party} actions={["leave"]} />
      </Confirm>
      {isHost(table) && (
        <>
          <button type="button" class="button danger" data-action="end-match" onClick={end}>
            {t.party.end}
            <small>{t.party.endHint}</small>
          </button>
          <Failed party={party} actions={["end"]} />
        </>
      )}
    </section>
  );
  const actions = (armed: boolean): JSX.Element => (
    <>
      <Start party={party} table={table} label={t.party.rematch} disabled={!armed} />
      <button type="button" class="button" data-action="lobby" disabled={!armed} onClick={onBack}>
        {t.party.toLobby}
      </button>
    </>
  );
  return (
    <MatchTable
      {...{ session, exit, question }}
      onEnd={isHost(table) ? () => ask(true) : undefined}
      ending={(match) => (
        <FriendsResult match={match} replay={`table/${table.code}/replay`} actions={actions}>
          <Tally table={table} />
          <SitOut party={party} table={table} />
        </FriendsResult>
      )}
    />
  );
}
