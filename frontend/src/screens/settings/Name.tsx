import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Me, scores } from "../../api/scores";
import { nameOf, t } from "../../language";
import { useFocus } from "../../platform/hooks";
import { useAttempt } from "./attempt";

interface Props {
  me: Me;
  onChange(): void;
  /** Opened for a quick change: it takes the focus, and leaves out the player's id. */
  brief?: boolean;
}

export function Name({ me, onChange, brief }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [attempt, outcome] = useAttempt();
  const field = useFocus(Boolean(brief) && me.can_choose_name);
  const rename = (name: string | null): void =>
    attempt(async () => {
      await scores.rename(name);
      setTyped(undefined);
      onChange();
      return t.settings.saved;
    });
  const save = (event: Event): void => {
    event.preventDefault();
    if (typed !== undefined) rename(typed);
  };
  return (
    <form class={brief ? "stack" : "box stack"} onSubmit={save}>
      <h2>
        <label for="name">{t.settings.name}</label>
      </h2>
      <input
        id="name"
        ref={field}
        name="name"
        dir="auto"
        autocomplete="off"
        aria-describedby="name-advice"
        readOnly={!me.can_choose_name}
        value={typed ?? nameOf(me)}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <p id="name-advice" class="quiet">
        {me.can_choose_name ? t.settings.nameAdvice : t.settings.onlyGenerated}
      </p>
      <div class="row">
        {me.can_choose_name && (
          <button type="submit" class="button primary">
            {t.settings.save}
          </button>
        )}
        <button
          type="button"
          class="button"
          data-action="another-name"
          onClick={() => rename(null)}
        >
          {t.settings.another}
        </button>
      </div>
      {outcome}
      {me.hidden && <p class="notice">{t.settings.hidden}</p>}
      {!brief && (
        <>
          <h3>{t.settings.playerId}</h3>
          <p id="player-id" class="code">
            {me.player_id}
          </p>
          <p class="quiet">{t.settings.playerIdHint}</p>
        </>
      )}
    </form>
  );
}
