import type { JSX } from "preact";
import { format } from "../../language";
import { words } from "../../language/club";
import { t } from "../../language/screens";
import { linkTo } from "../../platform/router";
import { verbatim } from "../../platform/translatable";
import { worksOnlyHere } from "./LinkToSend";
import { QrCode } from "./QrCode";
import "./way-in.css";

interface Props {
  code: string;
  title: string;
  /** For a corner, where there is room only for the site and the code. */
  brief?: boolean;
}

/** How a room gets into a club from a wall. */
export function WayIn({ code, title, brief }: Props): JSX.Element {
  const site = verbatim(linkTo().replace(/^https?:\/\/|\/$/g, ""));
  return (
    <section class="way-in">
      <h2>{title}</h2>
      <QrCode text={linkTo(`club/${code}`)} label={t.party.qr} />
      <p>{brief ? site : words.orEnter(site)}</p>
      <p id="code" translate={false}>
        {format.code(code)}
      </p>
      {!brief && worksOnlyHere() && <small>{t.onlyHere}</small>}
    </section>
  );
}
