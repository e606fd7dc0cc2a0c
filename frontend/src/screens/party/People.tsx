/** Who is at a table. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { Face } from "../../art/Face";
import { Icon } from "../../art/Icon";
import figures from "../../language/figures.json";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import type { AtTableProps } from "../../match/party/party";
import { isHost } from "../../match/party/party";
import { gameAt, peopleSeated } from "../../match/party/seats";
import { times } from "../../platform/lists";
import { useNames } from "../../players/fresh-names";
import { nicknames, noteNames } from "../../players/names";
import { Confirm } from "../../widgets/Confirm";
import { Waiting } from "../../widgets/Waiting";
import { Name } from "../settings/Name";
import { Failed } from "./Trouble";

const NAMES_MS = 4000;

const goesByNickname = (id: string): boolean => nicknames.value.some((one) => one.player_id === id);

export function People({ party, table: { people, settings }, table }: AtTableProps): JSX.Element {
  const ids = people.map((person) => person.playerId);
  const names = useNames(ids, NAMES_MS);
  // The person whose row is open: the player's own to rename, or another's to remove.
  const [open, setOpen] = useState("");
  const bots = settings?.bots ?? 0;
  const seated = peopleSeated(table);
  const close = (): void => setOpen("");
  return (
    <>
      <h2 aria-live="polite">
        {t.party.seatsTaken(seated + bots, Math.max(seated, figures.seats[gameAt(table)].most))}
      </h2>
      <ol id="people">
        {people.map(({ playerId, host, caller, away, sittingOut, wins, face, organiser }, seat) => {
          const named = names.get(playerId);
          const name = named ? nameOf(named) : t.party.player(seat + 1);
          const notes = [
            caller && t.seats.south,
            host && t.party.host,
            away ? t.party.away : sittingOut && t.party.sittingOut,
            wins > 0 && t.party.winCount(wins),
          ];
          const remove = (): void => {
            party.remove(playerId);
            close();
          };
          const renamed = (me: Me): void => {
            noteNames([me]);
            close();
          };
          return (
            <li key={playerId} data-player={playerId} data-away={away || undefined}>
              <Face seat={seat} face={face} />
              <span class="who">
                <b>
                  <bdi>{name}</bdi>
                </b>
                <span class="quiet">{notes.filter(Boolean).join(" · ")}</span>
              </span>
              {(caller ? !goesByNickname(playerId) : isHost(table) && !organiser) && (
                <button
                  type="button"
                  class="round"
                  data-action={caller ? "rename" : "remove"}
                  aria-label={caller ? t.party.rename : t.party.remove(name)}
                  aria-expanded={open === playerId}
                  onClick={() => setOpen(open === playerId ? "" : playerId)}
                >
                  <Icon name={caller ? "pencil" : "close"} />
                </button>
              )}
              {open === playerId && (
                <div class="stack opened">
                  {caller ? (
                    <Rename onDone={renamed} />
                  ) : (
                    <Confirm
                      question={t.party.removeSure(name)}
                      yes={t.friends.remove}
                      onYes={remove}
                      onNo={close}
                    />
                  )}
                </div>
              )}
            </li>
          );
        })}
        {times(bots, (bot) => (
          <li key={bot} data-bot>
            <Face seat={seated + bot} bot />
            <span class="who">
              <b>{t.party.bot(bot + 1)}</b>
            </span>
          </li>
        ))}
      </ol>
      <Failed party={party} actions={["remove"]} />
    </>
  );
}

function Rename({ onDone }: { onDone(me: Me): void }): JSX.Element {
  const me = useLoaded(scores.me);
  return me.value ? <Name me={me.value} onChange={onDone} brief /> : <Waiting on={me} />;
}
