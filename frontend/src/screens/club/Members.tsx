/** Who is in a club, and what an organiser can do about each of them. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { InClubProps } from "../../api/clubs";
import { clubs, type Member } from "../../api/clubs";
import { Icon } from "../../art/Icon";
import { words } from "../../language/club";
import figures from "../../language/figures.json";
import { nameOf, nicknameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useNames } from "../../players/fresh-names";
import { useAttempt } from "../../widgets/attempt";
import { Confirm } from "../../widgets/Confirm";
import { NameForm } from "./NameForm";
import { explained } from "./words";

const NAMES_MS = 60_000;

export function Members(props: InClubProps): JSX.Element {
  const { club, own, refresh } = props;
  const [open, setOpen] = useState("");
  // Another row may have been opened while the change was on its way.
  const onDone = (id: string): void => {
    setOpen((now) => (now === id ? "" : now));
    refresh();
  };
  return (
    <>
      <section class="box stack">
        <h2>{words.members(club.members.length)}</h2>
        <ol id="people">
          {club.members.map((member) => {
            const id = member.player_id;
            const notes = [member === own && t.seats.south, member.organiser && words.organiser];
            return (
              <li key={id} data-player={id}>
                <span class="member">
                  <b>{nicknameOf(member)}</b>
                  <span class="quiet">{notes.filter(Boolean).join(" · ")}</span>
                </span>
                {(own.organiser || member === own) && (
                  <button
                    type="button"
                    class="round"
                    data-action="change"
                    aria-label={words.change(nicknameOf(member))}
                    aria-expanded={open === id}
                    onClick={() => setOpen(open === id ? "" : id)}
                  >
                    <Icon name="pencil" />
                  </button>
                )}
                {open === id && <Change {...props} member={member} refresh={() => onDone(id)} />}
              </li>
            );
          })}
        </ol>
      </section>
      <Removed {...props} />
    </>
  );
}

function Change({ club, own, member, refresh }: InClubProps & { member: Member }): JSX.Element {
  const [id, name] = [member.player_id, nicknameOf(member)];
  const [asking, ask] = useState<"remove" | "part">();
  const { run, busy, outcome } = useAttempt();
  const done = (): string => {
    refresh();
    return "";
  };
  const act = (deed: () => Promise<void>) => () => run(() => deed().then(done, explained));
  const remove = act(() => clubs.remove(club.id, id));
  const changePart = act(() => clubs.setOrganiser(club.id, id, !member.organiser));
  const rename = (to: string): Promise<unknown> =>
    member === own ? clubs.renameSelf(club.id, to) : clubs.rename(club.id, id, to);
  const part = member.organiser ? words.demote : words.promote;
  const partQuestion = member === own ? words.stepDownSure : words.promoteSure(name);
  const canBeUndone = member.organiser && member !== own;
  if (own.nickname_locked) return <p class="quiet opened">{words.refusals.nickname_locked}</p>;
  return (
    <div class="stack opened">
      {asking ? (
        <Confirm
          question={asking === "remove" ? words.removeSure(name) : partQuestion}
          yes={asking === "remove" ? t.friends.remove : part}
          busy={busy}
          onYes={asking === "remove" ? remove : changePart}
          onNo={() => ask(undefined)}
        />
      ) : (
        <NameForm
          id="nickname"
          label={words.theirNickname}
          current={member.name}
          hint={member.organiser || member === own ? undefined : words.renameHint}
          action="rename"
          button={t.settings.save}
          save={(to) => rename(to).then(done)}
        />
      )}
      {own.organiser && !asking && (
        <div class="row">
          <button
            type="button"
            class="button"
            data-action="organiser"
            onClick={canBeUndone ? changePart : () => ask("part")}
          >
            {part}
          </button>
          {member !== own && (
            <button
              type="button"
              class="button danger"
              data-action="remove"
              onClick={() => ask("remove")}
            >
              {t.friends.remove}
            </button>
          )}
        </div>
      )}
      {outcome}
    </div>
  );
}

function Removed({ club, refresh }: InClubProps): JSX.Element | null {
  const ids = (club.removed ?? []).slice(-figures.groupSize).reverse();
  const names = useNames(ids, NAMES_MS);
  const { run, busy, outcome } = useAttempt();
  const readmit = async (id: string): Promise<string> => {
    await clubs.readmit(club.id, id).catch(explained);
    refresh();
    return "";
  };
  if (!ids.length) return null;
  return (
    <details id="removed" class="box">
      <summary>{`${words.removed} (${ids.length})`}</summary>
      <p class="quiet">{words.removedHint}</p>
      {ids.map((id) => {
        const named = names.get(id);
        return (
          <p key={id} class="field">
            <span>{named ? nameOf(named) : "…"}</span>
            <button
              type="button"
              class="link"
              data-action="readmit"
              disabled={busy}
              onClick={() => run(() => readmit(id))}
            >
              {words.readmit}
            </button>
          </p>
        );
      })}
      {outcome}
    </details>
  );
}
