import type { JSX } from "preact";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { type AtTableProps, canStart, isHost, type Party } from "../../match/party/party";
import { unlockSound } from "../../platform/sounds";
import { useNames } from "../../players/names";

const NAMES_MS = 30_000;

type Props = AtTableProps & { label: string; disabled?: boolean };

/** The host's button, and for everyone else, word that it is the host's. */
export function Start({ party, table, label, disabled }: Props): JSX.Element {
  const away = table.people.filter((one) => one.away && !one.caller && !one.sittingOut);
  const [first] = away;
  const named = useNames(first ? [first.playerId] : [], NAMES_MS).get(first?.playerId ?? "");
  const name = first && (named ? nameOf(named) : t.party.player(table.people.indexOf(first) + 1));
  const start = (): void => {
    unlockSound();
    party.start();
  };
  return (
    <>
      <TableTrouble party={party} />
      {isHost(table) ? (
        <button
          type="button"
          class="button primary"
          data-action="start"
          disabled={disabled || !canStart(table)}
          onClick={start}
        >
          {name && <small>{t.party.areAway(name, away.length - 1)}</small>}
          {name ? t.party.startWithout(away.length) : label}
          {!table.inPlay && !canStart(table) && <small>{t.party.needsTwo}</small>}
        </button>
      ) : (
        <p class="awaiting" role="status">
          {table.people.some((one) => one.host && one.away)
            ? t.party.hostAway
            : t.party.waitingForHost}
        </p>
      )}
    </>
  );
}

export function SitOut({ party, table }: AtTableProps): JSX.Element {
  const isOut = table.people.some((one) => one.caller && one.sittingOut);
  return (
    <button type="button" class="button" data-action="sit-out" onClick={() => party.sitOut(!isOut)}>
      {isOut ? t.party.dealMeIn : isHost(table) ? t.party.justWatch : t.party.sitOut}
    </button>
  );
}

export function TableTrouble({ party }: { party: Party }): JSX.Element | null {
  const [failed, cause] = [party.failed.value, party.unreachable.value];
  if (!failed && !cause) return null;
  const words = [failed ? t.party.failed[failed] : t.party.unreachable, cause && t.failures[cause]];
  return (
    <p class="notice" role="alert" data-failure={cause ?? "down"}>
      {words.filter(Boolean).join(" ")}
    </p>
  );
}
