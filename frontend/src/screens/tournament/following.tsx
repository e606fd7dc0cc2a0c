/** What the wall and an entrant's screen share: the stream, and what to say when things go wrong. */

import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { InClubProps } from "../../api/clubs";
import { token } from "../../identity/token";
import { t } from "../../language/screens";
import { words } from "../../language/tournament";
import { Feed } from "../../match/tournament/feed";
import { Requests } from "../../match/tournament/requests";
import { useWakeLock } from "../../platform/wake-lock";

export interface Following {
  feed: Feed;
  requests: Requests;
}

export function useFollowing({ club, refresh }: InClubProps, wall: boolean): Following {
  const feed = useMemo(() => new Feed(club.id, wall), [club.id, token()]);
  const requests = useMemo(() => new Requests(feed), [feed]);
  useLayoutEffect(() => feed.follow(), [feed]);
  const isGone = feed.link.value === "gone";
  // The club's own screens know why.
  useLayoutEffect(() => void (isGone && refresh()), [isGone]);
  // If they still show this one, the player is a member after all.
  useLayoutEffect(() => void (isGone && feed.open()), [club.members]);
  const stage = feed.seen.value?.tournament?.stage;
  useLayoutEffect(() => {
    requests.failure.value = undefined;
  }, [stage]);
  useWakeLock(true);
  return { feed, requests };
}

export function LinkNotice({ feed }: { feed: Feed }): JSX.Element | null {
  const link = feed.link.value;
  if (link !== "elsewhere" && link !== "reconnecting") return null;
  return (
    <div class="notice trouble" role="status" data-link={link}>
      <p>
        {link === "elsewhere" ? words.elsewhere : `${t.table.reconnecting} ${t.table.stillTrying}`}
      </p>
      {link === "elsewhere" && (
        <button type="button" class="link" data-action="show-here" onClick={() => feed.open()}>
          {words.showHere}
        </button>
      )}
    </div>
  );
}

export function Failed({ requests }: { requests: Requests }): JSX.Element | null {
  const failure = requests.failure.value;
  if (!failure) return null;
  const { refusal, cause } = failure;
  return (
    <p class="notice" role="alert" data-refusal={refusal}>
      {refusal ? words.refusals[refusal] : `${t.actionFailed} ${t.failures[cause]}`}
    </p>
  );
}
