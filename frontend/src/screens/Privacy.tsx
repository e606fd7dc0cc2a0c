/** What is stored, who sees it and for how long, and the player's own copy of it. */

import type { JSX } from "preact";
import * as v from "valibot";
import { request } from "../api/scores";
import { aboutSite } from "../api/site";
import { Attempt } from "../generated/spoons/game/v1/game_pb";
import { token } from "../identity/token";
import { inLanguage } from "../language";
import type { PrivacyTexts } from "../language/privacy/en";
import { t } from "../language/screens";
import { useLoaded } from "../loading/loading";
import { askAboutToday } from "../match/today";
import { listUnfinished } from "../match/unfinished";
import { saveFile } from "../platform/download";
import { useAttempt } from "../widgets/attempt";
import { Page } from "../widgets/Page";
import { Topic } from "../widgets/Topic";
import { Waiting } from "../widgets/Waiting";

const words = inLanguage(
  import.meta.glob<PrivacyTexts>("../language/privacy/*.ts", { import: "default", eager: true }),
);

/** Loose, since all of it goes into the file. */
const DATA = v.looseObject({ results: v.array(v.unknown()), next_cursor: v.nullable(v.string()) });

async function ownData(): Promise<object> {
  const as = token();
  const [{ next_cursor: first, ...data }, unfinished, today] = await Promise.all([
    request(DATA, "me/data", { as }),
    listUnfinished(),
    askAboutToday(),
  ]);
  for (let cursor = first; cursor; ) {
    const page = await request(DATA, "me/data", { as, query: { cursor } });
    data.results.push(...page.results);
    cursor = page.next_cursor;
  }
  const ranked = [today.attempt === Attempt.IN_PLAY && today.matchId, today.yesterdaysMatchId];
  const ids = [...ranked.filter(Boolean), ...unfinished.map((one) => one.matchId)];
  return { ...data, unfinished_matches: ids };
}

export function Privacy(): JSX.Element {
  const site = useLoaded(aboutSite);
  const { run, busy, outcome } = useAttempt();
  const download = async (): Promise<string> => {
    const text = JSON.stringify(await ownData(), null, 2);
    saveFile("spoons-data.json", new Blob([text], { type: "application/json" }));
    return words.downloaded;
  };
  const contact = site.value?.contact;
  return (
    <Page title={t.privacy}>
      <p>{words.summary}</p>
      {words.topics.map((topic) => (
        <Topic key={topic.title} {...topic} />
      ))}
      <section class="box stack">
        <h2>{words.yours}</h2>
        <p class="quiet">{words.downloadHint}</p>
        <button
          type="button"
          class="button"
          data-action="download-data"
          disabled={busy}
          onClick={() => run(download)}
        >
          {words.download}
        </button>
        {outcome}
        <a class="link" href="#/settings">
          {words.toDelete}
        </a>
      </section>
      <section class="box stack">
        <h2>{words.contact}</h2>
        {!site.value && <Waiting on={site} />}
        {site.value && (
          <div id="contact">{contact ? <Contact text={contact} /> : words.noContact}</div>
        )}
      </section>
    </Page>
  );
}

/** A link only if the whole of it is an e-mail or web address. */
function Contact({ text }: { text: string }): JSX.Element {
  const isMail = /^[^\s@:]+@[^\s@:]+$/.test(text);
  const href = isMail ? `mailto:${text}` : /^(https?:\/\/|mailto:)\S+$/i.exec(text)?.[0];
  const shown = <bdi>{text}</bdi>;
  return href ? (
    <a class="link" href={href} rel="noreferrer">
      {shown}
    </a>
  ) : (
    shown
  );
}
