import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import figures from "../../language/figures.json";
import { bareName } from "../../language/player-names";
import { t } from "../../language/screens";
import { Failure } from "../../net/failure";
import { useFocus } from "../../platform/hooks";
import { Refusal, useAttempt } from "../../widgets/attempt";

interface Props {
  me: Me;
  onChange(renamed: Me): void;
  /** Opened for a quick change: it takes the focus, and leaves out the player's id. */
  brief?: boolean;
}

/** Puts the server's reason for refusing that name in the player's language. */
function refuseName(name: string, error: unknown): never {
  const code = error instanceof Failure && error.problem?.code;
  if (code === "name_blank") throw new Refusal(t.settings.faults.blank);
  if (code === "name_obscene") throw new Refusal(t.settings.faults.obscene);
  if (code !== "name_too_long") throw error;
  const isTooLarge = new TextEncoder().encode(name.trim()).length > figures.nameBytes;
  throw new Refusal(isTooLarge ? t.settings.faults.tooLarge : t.settings.faults.tooLong);
}

export function Name({ me, onChange, brief }: Props): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const { run, outcome } = useAttempt();
  const field = useFocus(Boolean(brief) && me.can_choose_name);
  const rename = (name: string | null): void =>
    run(async () => {
      const renamed = await scores.rename(name).catch((error) => refuseName(name ?? "", error));
      setTyped(undefined);
      onChange(renamed);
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
        value={typed ?? bareName(me)}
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
          <p id="player-id" class="code" translate={false}>
            {me.player_id}
          </p>
          <p class="quiet">{t.settings.playerIdHint}</p>
        </>
      )}
    </form>
  );
}
