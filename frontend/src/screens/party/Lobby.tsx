/** A table between matches. */

import type { JSX } from "preact";
import type { FriendsTable } from "../../generated/spoons/game/v1/friends_pb";
import { format, t } from "../../language";
import figures from "../../language/figures.json";
import { isHost, type Party } from "../../match/party";
import { SPEED_OF, speedNameOf } from "../../match/starting";
import { go, linkTo } from "../../platform/router";
import { times } from "../../table/Seat";
import { LinkToSend } from "../../widgets/LinkToSend";
import { Page } from "../../widgets/Page";
import { QrCode } from "../../widgets/QrCode";
import { People } from "./People";
import { Start } from "./Start";

export interface AtTableProps {
  party: Party;
  table: FriendsTable;
}

export function Lobby({ party, table }: AtTableProps): JSX.Element {
  const link = linkTo(`table/${table.code}`);
  const leave = (): void => {
    party.leave();
    go("", { replace: true });
  };
  return (
    <Page title={t.party.title}>
      <section class="box stack">
        <div class="invite">
          <div>
            <h2>{t.party.invite}</h2>
            <p class="quiet">{t.party.inviteHint}</p>
            <p id="code" translate={false}>
              {format.tableCode(table.code)}
            </p>
          </div>
          <QrCode text={link} label={t.party.qr} />
        </div>
        <LinkToSend id="invite-link" link={link} />
      </section>
      <section class="box stack">
        <People party={party} table={table} />
        <Settings party={party} table={table} />
      </section>
      <details class="box">
        <summary>{t.help.title}</summary>
        <ul>
          {t.party.howToPlay.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </details>
      <div class="row">
        {table.matchId && !table.inPlay && (
          <a class="button" href={`#/table/${table.code}/replay`}>
            {t.party.lastReplay}
          </a>
        )}
        <button type="button" class="button" data-action="leave-table" onClick={leave}>
          {t.party.leave}
        </button>
      </div>
      <div class="stack pinned">
        <Start party={party} table={table} label={t.party.start} />
      </div>
    </Page>
  );
}

function Settings({ party, table }: AtTableProps): JSX.Element {
  const { slow, normal, fast } = SPEED_OF;
  const counts = (least: number, most: number): [number, string][] =>
    times(most - least + 1, (index) => [least + index, format.number(least + index)]);
  const choice = (name: "bots" | "speed" | "lives", options: [number, string][]): JSX.Element => (
    <label class="speed">
      <span>{name === "speed" ? t.start.speed : t.party[name]}</span>
      <select
        name={name}
        disabled={!isHost(table)}
        value={name === "speed" ? speedNameOf(table.settings?.speed) : table.settings?.[name]}
        onChange={(event) =>
          party.configure({ [name]: options[event.currentTarget.selectedIndex]?.[0] })
        }
      >
        {options.map(([value, label]) => (
          <option key={value} value={name === "speed" ? speedNameOf(value) : value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  return (
    <div class="choices">
      {choice("bots", counts(0, figures.seats - table.people.length))}
      {choice("speed", [
        [slow, t.speeds.slow],
        [normal, t.speeds.normal],
        [fast, t.speeds.fast],
      ])}
      {choice("lives", counts(1, figures.mostLives))}
    </div>
  );
}
