/** What an organiser can do to the whole club, and anyone's way out of it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { InClubProps } from "../../api/clubs";
import { clubs } from "../../api/clubs";
import { words } from "../../language/club";
import { t } from "../../language/screens";
import { go, route } from "../../platform/router";
import { useAttempt } from "../../widgets/attempt";
import { Choice } from "../../widgets/Choice";
import { Confirm } from "../../widgets/Confirm";
import { NameForm } from "./NameForm";
import { explained } from "./words";

export function ClubSettings({ club, own, refresh }: InClubProps): JSX.Element {
  const { name, open } = club;
  const { run, busy, outcome } = useAttempt();
  const saved = (): string => {
    refresh();
    return words.saved;
  };
  const change = (to: Parameters<typeof clubs.change>[1]): void =>
    run(() => clubs.change(club.id, to).then(saved, explained));
  const leave = (
    <Deed
      action="leave-club"
      label={words.leave}
      question={own.nickname_locked ? `${words.leaveSure} ${words.leaveLocked}` : words.leaveSure}
      act={() => clubs.leave(club.id).then(() => "club")}
    />
  );
  if (!own.organiser) return leave;
  return (
    <section class="box stack">
      <h2>{words.settings}</h2>
      <NameForm
        id="club-name"
        label={words.name}
        current={name}
        action="rename-club"
        button={t.settings.save}
        mayOverrule
        save={(to, overrule) =>
          clubs.change(club.id, { name: to, overrule_filter: overrule }).then(saved)
        }
      />
      <Choice
        name="newcomers"
        label={words.newcomers}
        value={open ? "open" : "closed"}
        options={Object.entries(words.joining)}
        disabled={busy}
        onChoose={(value) => change({ open: value === "open" })}
      />
      <Choice
        name="nicknames"
        label={words.nicknames}
        value={club.nicknames_locked ? "locked" : "free"}
        options={Object.entries(words.naming)}
        disabled={busy}
        onChoose={(value) => change({ nicknames_locked: value === "locked" })}
      />
      {outcome}
      <Deed
        action="replace-code"
        label={words.replaceCode}
        question={words.replaceSure}
        act={() => clubs.replaceCode(club.id).then((replaced) => `club/${replaced.code}/invite`)}
      />
      {leave}
      <Deed
        action="delete-club"
        label={words.delete}
        question={words.deleteSure}
        act={() => clubs.delete(club.id).then(() => "club")}
      />
    </section>
  );
}

interface DeedProps {
  action: string;
  label: string;
  question: string;
  /** Gives the address to go to. */
  act(): Promise<string>;
}

/** Something that asks first, and after which the present address leads nowhere. */
function Deed({ action, label, question, act }: DeedProps): JSX.Element {
  const [asking, ask] = useState(false);
  const { run, busy, outcome } = useAttempt();
  const confirm = async (): Promise<string> => {
    const from = route.value;
    const next = await act().catch(explained);
    if (route.value === from) go(next, { replace: true });
    return "";
  };
  return (
    <div class="stack">
      {asking ? (
        <Confirm
          {...{ question, busy }}
          yes={label}
          onYes={() => run(confirm)}
          onNo={() => ask(false)}
        />
      ) : (
        <button type="button" class="button danger" data-action={action} onClick={() => ask(true)}>
          {label}
        </button>
      )}
      {outcome}
    </div>
  );
}
