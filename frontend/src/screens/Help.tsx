import type { JSX } from "preact";
import type { Feat } from "../api/shapes";
import { inLanguage } from "../language";
import { words } from "../language/embed";
import figures from "../language/figures.json";
import type { HelpTexts } from "../language/help/en";
import { t } from "../language/screens";
import { useLoaded } from "../loading/loading";
import { config } from "../net/config";
import { Page } from "../widgets/Page";
import { frameLine, ToPaste } from "../widgets/sharing/ToPaste";
import { Topic } from "../widgets/Topic";

const topic = (one: HelpTexts["before"][0]): JSX.Element => <Topic key={one.title} {...one} />;

const help = inLanguage(
  import.meta.glob<HelpTexts>("../language/help/*.ts", { import: "default", eager: true }),
);

export function Help(): JSX.Element {
  const scoresUrl = useLoaded(config).value?.scoresUrl ?? ".";
  return (
    <Page title={t.help.title}>
      <div class="row">
        <a class="button primary" data-action="learn" href="#/learn">
          {t.start.learn}
          <small>{t.start.learnHint}</small>
        </a>
        <a class="button" data-action="drill" href="#/drill">
          {t.help.drill}
          <small>{t.start.learnHint}</small>
        </a>
      </div>
      {help.before.map(topic)}
      <section id="points-table" class="box stack">
        <h2>{t.help.points}</h2>
        {Object.entries(figures.points).map(([feat, points]) => (
          <p key={feat} class="field">
            {t.help.feats[feat as Feat]}
            <b data-feat={feat}>{points}</b>
          </p>
        ))}
        <p class="quiet">{t.help.pointsAfter}</p>
      </section>
      {help.after.map(topic)}
      <section class="box stack">
        <h2>{words.onYourSite}</h2>
        <ToPaste
          id="embed-game"
          label={words.pasteGame}
          text={frameLine("play")}
          copyLabel={words.copyLine}
        />
        <ToPaste
          id="embed-board"
          label={words.pasteBoard}
          text={frameLine("board/today")}
          copyLabel={words.copyLine}
        />
      </section>
      <a class="link" href="#/privacy">
        {t.privacy}
      </a>
      <a class="link" href={`${scoresUrl}/api/v1/docs`}>
        {t.help.api}
      </a>
    </Page>
  );
}
