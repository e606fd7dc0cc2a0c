import type { JSX } from "preact";
import { scores } from "../../api/scores";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import type { ScreenProps } from "../../platform/router";
import { Page } from "../../widgets/Page";
import { Waiting } from "../../widgets/Waiting";
import { History } from "./History";
import { Progress } from "./Progress";
import { Totals } from "./Totals";
import "./stats.css";

export function Stats({ path: [days = "30"] }: ScreenProps): JSX.Element {
  const loaded = useLoaded(scores.me);
  const me = loaded.value;
  return (
    <Page title={t.stats.title}>
      {me ? <Totals player={me} /> : <Waiting on={loaded} />}
      {me && me.matches_played > 0 && <Progress count={Number(days)} />}
      {me?.hidden && <p class="notice">{t.settings.hidden}</p>}
      {me && (
        <section>
          <h2 class="list-title">{t.stats.history}</h2>
          {me.matches_played ? <History id={me.player_id} /> : <p class="quiet">{t.stats.none}</p>}
        </section>
      )}
    </Page>
  );
}
