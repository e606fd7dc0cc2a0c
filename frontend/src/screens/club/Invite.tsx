/** The ways to let people into a club, and an organiser's own way back. */

import type { JSX } from "preact";
import type { InClubProps } from "../../api/clubs";
import { format } from "../../language";
import { words } from "../../language/club";
import { t } from "../../language/screens";
import { linkTo } from "../../platform/router";
import { LinkToSend } from "../../widgets/sharing/LinkToSend";
import { QrCode } from "../../widgets/sharing/QrCode";
import { OwnCode } from "../settings/OwnCode";
import { ReadOnlyKey } from "./ReadOnlyKey";

export function Invite({ club, own, refresh }: InClubProps): JSX.Element {
  const { code, open } = club;
  const link = linkTo(`club/${code}`);
  return (
    <>
      {!open && <p class="notice">{words.closed}</p>}
      <section class="box stack club-invite">
        <QrCode text={link} label={t.party.qr} />
        <p class="quiet">{t.party.inviteHint}</p>
        <p id="code" translate={false}>
          {format.code(code)}
        </p>
        <a class="button primary" data-action="projector" href={`#/club/${code}/projector`}>
          {words.projector}
        </a>
      </section>
      {own.organiser && (
        <section class="box stack">
          <h2>{words.keep}</h2>
          <p class="quiet">{words.keepHint}</p>
          <OwnCode />
        </section>
      )}
      <section class="box stack">
        <LinkToSend id="invite-link" link={link} />
      </section>
      {own.organiser && <ReadOnlyKey key={club.id} {...{ club, refresh }} />}
    </>
  );
}
