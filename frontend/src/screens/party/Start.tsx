import type { JSX } from "preact";
import figures from "../../language/figures.json";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { GAME_OF } from "../../match/games";
import { type AtTableProps, isHost, type Settings } from "../../match/party/party";
import { canStart, gameAt, type Misfit, misfitOf } from "../../match/party/seats";
import { unlockSound } from "../../platform/sounds";
import { useNames } from "../../players/fresh-names";
import { Failed, Unreachable } from "./Trouble";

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
  const misfit = table.inPlay ? undefined : misfitOf(table);
  return (
    <>
      <Unreachable party={party} />
      <Failed party={party} actions={["start", "fit"]} />
      {misfit && <WayToFit {...{ party, table, misfit, disabled }} />}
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
          {!table.inPlay && !misfit && !canStart(table) && <small>{t.party.needsTwo}</small>}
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

/** Says that the game cannot seat those present, and offers the host what would. */
function WayToFit({
  party,
  table,
  misfit,
  disabled,
}: Omit<Props, "label"> & { misfit: Misfit }): JSX.Element {
  const game = gameAt(table);
  const { least, most } = figures.seats[game];
  const offer = (action: string, label: string, settings: Settings): JSX.Element => (
    <button
      type="button"
      class="button"
      data-action={action}
      disabled={disabled}
      onClick={() => party.configure(settings, "fit")}
    >
      {label}
    </button>
  );
  return (
    <>
      <p id="misfit" class="notice" role="status">
        {t.party.misfit(t.games[game], least, most, misfit.seats)}
      </p>
      {isHost(table) && (
        <div class="row">
          {offer("switch-game", t.party.switchTo(t.games[misfit.other]), {
            game: GAME_OF[misfit.other],
          })}
          {misfit.seats < least &&
            offer("add-bot", t.party.addBot, { bots: (table.settings?.bots ?? 0) + 1 })}
        </div>
      )}
    </>
  );
}

export function SitOut({ party, table }: AtTableProps): JSX.Element {
  const isOut = table.people.some((one) => one.caller && one.sittingOut);
  return (
    <>
      <button
        type="button"
        class="button"
        data-action="sit-out"
        onClick={() => party.sitOut(!isOut)}
      >
        {isOut ? t.party.dealMeIn : isHost(table) ? t.party.justWatch : t.party.sitOut}
      </button>
      <Failed party={party} actions={["sitOut", "sitDown"]} />
    </>
  );
}
