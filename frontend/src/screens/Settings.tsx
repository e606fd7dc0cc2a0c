import type { JSX } from "preact";
import { scores } from "../api/scores";
import { aboutSite } from "../api/site";
import { t } from "../language/screens";
import { useLoaded } from "../loading/loading";
import type { ScreenProps } from "../platform/router";
import { storageBlocked } from "../platform/storage";
import { Page } from "../widgets/Page";
import { Waiting } from "../widgets/Waiting";
import { Deletion } from "./settings/Deletion";
import { Look } from "./settings/Look";
import { Name } from "./settings/Name";
import { Transfer } from "./settings/Transfer";

/** At `settings/transfer` it shows the transfer code alone, for the links that offer it. */
export function Settings({ path: [part] }: ScreenProps): JSX.Element {
  const me = useLoaded(scores.me);
  const site = useLoaded(aboutSite);
  const blocked = storageBlocked.value;
  const whole = part !== "transfer";
  return (
    <Page title={t.settings.title}>
      {blocked && <p class="notice">{t.storageBlocked}</p>}
      {whole && (me.value ? <Name me={me.value} onChange={me.refresh} /> : <Waiting on={me} />)}
      {whole && <Look />}
      <Transfer />
      <a class="button" data-action="players" href="#/players">
        {t.players.title}
      </a>
      <a class="button" data-action="privacy" href="#/privacy">
        {t.privacy}
      </a>
      {whole && <Deletion me={me.value} />}
      {whole && site.value && (
        <p id="version" class="quiet" translate={false}>
          Spoons {site.value.version}
        </p>
      )}
    </Page>
  );
}
