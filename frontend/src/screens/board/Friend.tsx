/** Friends add each other by link. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Named } from "../../api/shapes";
import { randomText, token } from "../../identity/token";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { Failure } from "../../net/failure";
import { linkTo, returnInsteadTo, route, type ScreenProps } from "../../platform/router";
import { addFriend } from "../../players/friends";
import { useAttempt } from "../../widgets/attempt";
import { Page } from "../../widgets/Page";
import { Share } from "../../widgets/sharing/Share";
import { Waiting } from "../../widgets/Waiting";

function Invitation({ me }: { me: string }): JSX.Element {
  const { run, outcome } = useAttempt();
  // The link adds only a player who has a record, and adding nobody gives a newcomer one.
  const beFindable = (): void => run(() => scores.addFriends(token(), []).then(() => ""));
  const text = `${t.friends.message} ${linkTo(`friend/${me}`)}`;
  return (
    <>
      <Share text={text} copyLabel={t.friends.copy} onSend={beFindable} />
      {outcome}
    </>
  );
}

/** Gives the words for what came of it. */
export async function befriend(id: string): Promise<string> {
  try {
    const friend = await addFriend(id);
    if (typeof friend === "string") return t.friends[friend];
    return `${t.friends.added(nameOf(friend))} ${t.friends.sendBack}`;
  } catch (error) {
    if (error instanceof Failure && error.problem?.code === "too_many_friends")
      return t.friends.full;
    throw error;
  }
}

/** What opening a friend's link shows. It adds them once, and only for the player who opened it. */
export function Friend({ path: [id = ""] }: ScreenProps): JSX.Element {
  const opener = useRef("");
  opener.current ||= token();
  const isOpener = opener.current === token();
  const opening = useMemo(randomText, [route.value]);
  useLayoutEffect(() => returnInsteadTo(`player/${id}`), [opening]);
  const loaded = useLoaded(
    () => Promise.all([scores.me(), isOpener ? befriend(id) : t.friends.invite]),
    opening,
  );
  const [me, news] = loaded.value ?? [];
  return (
    <Page title={t.friends.title}>
      {me ? (
        <section class="box stack">
          <p role="status">{news}</p>
          <Invitation me={me.player_id} />
        </section>
      ) : (
        <Waiting on={loaded} />
      )}
      <a class="button primary" href="#/leaderboard/today/friends">
        {t.friends.see}
      </a>
    </Page>
  );
}

interface ListProps {
  me: string;
  friends: Named[];
  onChange(): void;
}

/** Goes under the friends board. */
export function FriendList({ me, friends, onChange }: ListProps): JSX.Element {
  const [open, setOpen] = useState(false);
  const { run, busy, outcome } = useAttempt();
  const remove = async (friend: Named): Promise<string> => {
    await scores.removeFriend(friend.player_id);
    onChange();
    return t.friends.removed(nameOf(friend));
  };
  return (
    <section class="box stack">
      <p>{t.friends.invite}</p>
      <Invitation me={me} />
      {friends.length > 0 && (
        <button type="button" class="link" aria-expanded={open} onClick={() => setOpen(!open)}>
          {`${t.friends.manage} (${friends.length})`}
        </button>
      )}
      {open &&
        friends.map((friend) => (
          <p key={friend.player_id} class="field">
            <bdi>{nameOf(friend)}</bdi>
            <button
              type="button"
              class="link"
              disabled={busy}
              onClick={() => run(() => remove(friend))}
            >
              {t.friends.remove}
            </button>
          </p>
        ))}
      {outcome}
    </section>
  );
}
