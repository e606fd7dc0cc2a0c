/** Anyone's public record, as a row of a board opens it. */

import type { JSX } from "preact";
import { scores } from "../../api/scores";
import { format } from "../../language";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import type { ScreenProps } from "../../platform/router";
import { friends } from "../../players/friends";
import { useAttempt } from "../../widgets/attempt";
import { Marks } from "../../widgets/figures/Marks";
import { Page } from "../../widgets/Page";
import { Waiting } from "../../widgets/Waiting";
import { befriend } from "../board/Friend";
import { Report } from "./Report";
import { Totals } from "./Totals";

const RECENT_DAILIES = 7;

async function recordOf(id: string) {
  const player = await scores.player(id);
  if (!player) return null;
  const [me, group, history] = await Promise.all([
    scores.me(),
    friends(),
    scores.history(id, { ranked: "true", limit: RECENT_DAILIES }),
  ]);
  const isFriend = group.some((friend) => friend.player_id === id);
  return { player, isMe: me.player_id === id, isFriend, dailies: history.results };
}

export function PlayerRecord({ path: [id = ""] }: ScreenProps): JSX.Element {
  const loaded = useLoaded(() => recordOf(id), id);
  const { run, busy, outcome } = useAttempt();
  const record = loaded.value;
  const add = (): void => run(() => befriend(id).finally(loaded.refresh));
  return (
    <Page title={t.player.title}>
      {record === undefined && <Waiting on={loaded} />}
      {record === null && (
        <p class="notice refusal" role="alert">
          {t.player.unknown}
        </p>
      )}
      {record && (
        <>
          <Totals player={record.player} />
          {record.isMe ? (
            <a class="button" href="#/stats">
              {t.stats.title}
            </a>
          ) : record.isFriend ? (
            <a class="button" href="#/leaderboard/today/friends">
              {t.friends.see}
            </a>
          ) : (
            <button
              type="button"
              class="button primary"
              data-action="add-friend"
              disabled={busy}
              onClick={add}
            >
              {t.player.add}
            </button>
          )}
          {outcome}
          {record.dailies.length > 0 && <h2>{t.player.recent}</h2>}
          <ul class="lines-list">
            {record.dailies.map((result) => (
              <li key={result.match_id}>
                <span class="row-title">
                  <span>{format.day(result.day ?? "", "medium")}</span>
                  <Marks result={result} />
                </span>
                <b class="outcome">{t.result.summary(format.number(result.points), false)}</b>
              </li>
            ))}
          </ul>
          {!record.isMe && <Report key={id} id={id} />}
        </>
      )}
    </Page>
  );
}
