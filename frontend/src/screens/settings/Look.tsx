import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { chooseLanguage, LANGUAGES, language } from "../../language";
import { t } from "../../language/screens";
import { coach, deck, sound, theme } from "../../platform/settings";
import { useAttempt } from "../../widgets/attempt";

interface ChoiceProps<T extends string> {
  name: "language" | "theme" | "deck" | "sound" | "coach";
  setting: Signal<T>;
  labels: Record<T, string>;
  onChoose?(value: T): unknown;
}

function Choice<T extends string>({
  name,
  setting,
  labels,
  onChoose,
}: ChoiceProps<T>): JSX.Element {
  const choose =
    onChoose ??
    ((value: T) => {
      setting.value = value;
    });
  return (
    <label class="field">
      {t.settings[name]}
      <select
        name={name}
        value={setting.value}
        onChange={(event) => choose(event.currentTarget.value as T)}
      >
        {Object.entries<string>(labels).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Look(): JSX.Element {
  const { run, outcome } = useAttempt();
  const choose = (code: string): void => run(() => chooseLanguage(code).then(() => ""));
  return (
    <section class="box stack">
      <h2>{t.settings.look}</h2>
      <Choice name="language" setting={language} labels={LANGUAGES} onChoose={choose} />
      {outcome}
      <Choice name="theme" setting={theme} labels={t.settings.themes} />
      <Choice name="deck" setting={deck} labels={t.settings.decks} />
      <Choice name="sound" setting={sound} labels={t.settings.sounds} />
      <Choice name="coach" setting={coach} labels={t.settings.sounds} />
    </section>
  );
}
