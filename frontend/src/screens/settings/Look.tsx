import type { JSX } from "preact";
import { chooseLanguage, LANGUAGES, language, languageName, t } from "../../language";
import { deck, sound, theme } from "../../platform/settings";
import { type Store, useStore } from "../../platform/store";

interface ChoiceProps<T extends string> {
  name: "language" | "theme" | "deck" | "sound";
  store: Store<T>;
  labels: Record<T, string>;
  onChoose?(value: T): unknown;
}

function Choice<T extends string>({ name, store, labels, onChoose }: ChoiceProps<T>): JSX.Element {
  const choose = onChoose ?? ((value: T) => store.set(value));
  return (
    <label class="field">
      {t.settings[name]}
      <select
        name={name}
        value={useStore(store)}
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
  const languages = Object.fromEntries(LANGUAGES.map((code) => [code, languageName(code)]));
  return (
    <section class="box stack">
      <h2>{t.settings.look}</h2>
      <Choice name="language" store={language} labels={languages} onChoose={chooseLanguage} />
      <Choice name="theme" store={theme} labels={t.settings.themes} />
      <Choice name="deck" store={deck} labels={t.settings.decks} />
      <Choice name="sound" store={sound} labels={t.settings.sounds} />
    </section>
  );
}
