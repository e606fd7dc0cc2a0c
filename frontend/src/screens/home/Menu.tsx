/** Every screen that is not a way to play, and all that is waiting for the player. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import { Icon, type IconName } from "../../art/Icon";
import { chooseLanguage, LANGUAGES, language } from "../../language";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { useToday } from "../../match/today";
import { useAttempt } from "../../widgets/attempt";
import { Page } from "../../widgets/Page";
import { Reminders, useReminders } from "./reminders";
import "./menu.css";

export function Menu(): JSX.Element {
  const reminders = useReminders(useToday().value, useLoaded(scores.me).value);
  const places: [action: string, path: string, IconName, name: string][] = [
    ["leaderboard", "leaderboard", "trophy", t.board.title],
    ["stats", "stats", "chart", t.stats.title],
    ["clubs", "club", "flag", t.clubs.title],
    ["archive", "archive", "calendar", t.archive.title],
    ["players", "players", "people", t.players.title],
    ["help", "help", "help", t.help.short],
    ["settings", "settings", "person", t.settings.title],
  ];
  return (
    <Page title={t.menu.title}>
      <nav class="places">
        {places.map(([action, path, icon, name]) => (
          <a key={path} class="button" data-action={action} href={`#/${path}`}>
            <Icon name={icon} />
            {name}
          </a>
        ))}
        <Languages />
      </nav>
      <Reminders list={reminders} />
    </Page>
  );
}

function Languages(): JSX.Element {
  const { run, outcome } = useAttempt();
  const others = Object.entries(LANGUAGES).filter(([code]) => code !== language.value);
  return (
    <>
      {others.map(([code, name], at) => (
        <button
          key={at}
          type="button"
          class="button"
          lang={code}
          translate={false}
          onClick={() => run(() => chooseLanguage(code).then(() => ""))}
        >
          <Icon name="globe" />
          {name}
        </button>
      ))}
      {outcome}
    </>
  );
}
