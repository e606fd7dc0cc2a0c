/** A table between matches. */

import type { JSX } from "preact";
import { format } from "../../language";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import { type AtTableProps, isHost } from "../../match/party/party";
import { SPEED_OF, speedNameOf } from "../../match/starting";
import { linkTo } from "../../platform/router";
import { hasPlayed, type SpeedName } from "../../platform/settings";
import { times } from "../../table/Seat";
import { Choice } from "../../widgets/Choice";
import { Page } from "../../widgets/Page";
import { LinkToSend } from "../../widgets/sharing/LinkToSend";
import { QrCode } from "../../widgets/sharing/QrCode";
import { People } from "./People";
import { SitOut, Start } from "./Start";

export function Lobby({
  party,
  table,
  noReplay,
}: AtTableProps & { noReplay: boolean }): JSX.Element {
  // The host's first job is to send the link. A guest's is to see who is here, and learn the game.
  const hosts = isHost(table);
  return (
    <Page title={t.party.title} back="">
      {noReplay && (
        <p class="notice refusal" role="alert" data-refusal="no-match">
          {t.party.noReplay}
        </p>
      )}
      {hosts && <Invite code={table.code} />}
      <section class="box stack">
        <People party={party} table={table} />
        <SitOut party={party} table={table} />
        <Settings party={party} table={table} />
      </section>
      <details class="box" open={!hosts && hasPlayed.value === "no"}>
        <summary>{t.help.title}</summary>
        <ul>
          {t.party.howToPlay.map((line) => (
            <li key={line}>{line}</li>
          ))}
        </ul>
      </details>
      {!hosts && <Invite code={table.code} />}
      <div class="row">
        {table.matchId && !table.inPlay && (
          <a class="button" data-action="last-result" href={`#/table/${table.code}/match`}>
            {t.party.lastResult}
          </a>
        )}
        <button
          type="button"
          class="button"
          data-action="leave-table"
          disabled={party.leaving.value}
          onClick={() => party.leave()}
        >
          {t.party.leave}
        </button>
      </div>
      <div class="stack pinned">
        <Start party={party} table={table} label={t.party.start} />
      </div>
    </Page>
  );
}

function Invite({ code }: { code: string }): JSX.Element {
  const link = linkTo(`table/${code}`);
  return (
    <section class="box stack">
      <div class="invite">
        <div>
          <h2>{t.party.invite}</h2>
          <p class="quiet">{t.party.inviteHint}</p>
          <p id="code" translate={false}>
            {format.code(code)}
          </p>
        </div>
        <QrCode text={link} label={t.party.qr} />
      </div>
      <LinkToSend id="invite-link" link={link} />
    </section>
  );
}

function Settings({ party, table }: AtTableProps): JSX.Element {
  const { bots = 0, lives = 0, speed } = table.settings ?? {};
  const counts = (least: number, most: number): [string, string][] =>
    times(most - least + 1, (index) => [`${least + index}`, format.number(least + index)]);
  const disabled = !isHost(table);
  return (
    <div class="choices">
      <Choice
        name="bots"
        label={t.party.bots}
        value={`${bots}`}
        options={counts(0, figures.seats - table.people.length)}
        disabled={disabled}
        onChoose={(value) => party.configure({ bots: Number(value) })}
      />
      <Choice
        name="speed"
        label={t.start.speed}
        value={speedNameOf(speed)}
        options={Object.entries(t.speeds)}
        disabled={disabled}
        onChoose={(value) => party.configure({ speed: SPEED_OF[value as SpeedName] })}
      />
      <Choice
        name="lives"
        label={t.party.lives}
        value={`${lives}`}
        options={counts(1, figures.mostLives)}
        disabled={disabled}
        onChoose={(value) => party.configure({ lives: Number(value) })}
      />
    </div>
  );
}
