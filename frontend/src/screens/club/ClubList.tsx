/** The player's clubs, and the way to make one. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clubs } from "../../api/clubs";
import { scores } from "../../api/scores";
import { Icon } from "../../art/Icon";
import { randomText } from "../../identity/token";
import { t } from "../../language";
import { words } from "../../language/club";
import { useLoaded } from "../../loading/loading";
import { go, route } from "../../platform/router";
import { verbatim } from "../../platform/translatable";
import { Page } from "../../widgets/Page";
import { CodeEntry } from "../party/CodeForm";
import { addressOf } from "./address";
import { NameField, useNaming } from "./NameForm";

interface Props {
  typed?: string;
  /** Why that code did not lead to a club. */
  refusal?: string;
  onRetry?(): void;
}

export function ClubList({ typed, refusal, onRetry }: Props): JSX.Element {
  const own = useLoaded(scores.me).value?.clubs ?? [];
  return (
    <Page title={t.clubs.title} back="">
      {refusal && (
        <p class="notice refusal" role="alert" data-refusal={refusal}>
          {words.refusals[refusal]}
        </p>
      )}
      {own.length > 0 && (
        <section id="clubs" class="box">
          <h2 class="list-title">{words.yours}</h2>
          {own.map((club) => (
            <a key={club.id} class="club-row" href={addressOf(club)}>
              <span>
                <b>{verbatim(club.name)}</b>
                <span class="quiet">{verbatim(club.nickname)}</span>
              </span>
              <Icon name="next" />
            </a>
          ))}
        </section>
      )}
      {refusal ? (
        <CodeEntry key={typed} {...{ typed, onRetry }} />
      ) : (
        <>
          <NewClub />
          <a class="button" data-action="enter-code" href="#/table">
            {words.haveCode}
          </a>
        </>
      )}
    </Page>
  );
}

function NewClub(): JSX.Element {
  const [name, setName] = useState("");
  const [nickname, setNickname] = useState("");
  const [key] = useState(randomText);
  const make = async (overrule: boolean): Promise<string> => {
    const from = route.value;
    const [called, own] = [
      name.trim() || words.defaultName,
      nickname.trim() || words.defaultNickname,
    ];
    const { code } = await clubs.create(called, own, key, overrule);
    if (route.value === from) go(`club/${code}/invite`);
    return "";
  };
  const { submit, outcome } = useNaming(`${name} ${nickname}`, make, true);
  return (
    <form class="box stack" onSubmit={submit}>
      <h2>{words.make}</h2>
      <p class="quiet">{words.about}</p>
      <NameField
        id="club-name"
        label={words.name}
        value={name}
        placeholder={words.defaultName}
        onInput={setName}
      />
      <NameField
        id="nickname"
        label={words.nickname}
        value={nickname}
        placeholder={words.defaultNickname}
        onInput={setNickname}
      />
      <button type="submit" class="button primary" data-action="new-club">
        {words.make}
      </button>
      {outcome}
    </form>
  );
}
