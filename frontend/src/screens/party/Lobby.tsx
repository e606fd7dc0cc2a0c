/** A table between matches. */

import type { JSX } from "preact";
import { format } from "../../language";
import { t } from "../../language/screens";
import { type AtTableProps, isHost } from "../../match/party/party";
import { gameAt } from "../../match/party/seats";
import { linkTo } from "../../platform/router";
import { hasPlayed, knowsPig } from "../../platform/settings";
import { Page } from "../../widgets/Page";
import { LinkToSend } from "../../widgets/sharing/LinkToSend";
import { QrCode } from "../../widgets/sharing/QrCode";
import { TableFacePicker } from "./FacePicker";
import { People } from "./People";
import { Settings } from "./Settings";
import { SitOut, Start } from "./Start";
import { Failed } from "./Trouble";

export function Lobby({
  party,
  table,
  noReplay,
}: AtTableProps & { noReplay: boolean }): JSX.Element {
  // The host's first job is to send the link. A guest's is to see who is here, and learn the game.
  const hosts = isHost(table);
  const game = gameAt(table);
  const isNew = (game === "pig" ? knowsPig : hasPlayed).value === "no";
  return (
    <Page title={t.party.title} back="">
      {noReplay && (
        <p class="notice refusal" role="alert" data-refusal="no-match">
          {t.party.noReplay}
        </p>
      )}
      {hosts && <Invite code={table.code} />}
      {game === "pig" && isNew && (
        <p id="rule" class="notice" role="status">
          <b>{t.games.pig}:</b> {t.pig.rule}
        </p>
      )}
      <section class="box stack">
        <People party={party} table={table} />
        <SitOut party={party} table={table} />
        <Settings party={party} table={table} />
      </section>
      <TableFacePicker party={party} table={table} />
      <details class="box" open={!hosts && isNew}>
        <summary>{t.help.title}</summary>
        <ul>
          {t[game].howToPlay.map((line) => (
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
      <Failed party={party} actions={["leave"]} />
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
