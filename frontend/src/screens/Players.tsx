/** The players who share this browser, as on a classroom's tablet. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../api/scores";
import type { Me } from "../api/shapes";
import { Icon } from "../art/Icon";
import { otherTokens, switchTo } from "../identity/players";
import { randomText, token } from "../identity/token";
import { transferCodeOf } from "../identity/transfer-code";
import { familiarNameOf, nameOf } from "../language/player-names";
import { t } from "../language/screens";
import { useLoaded } from "../loading/loading";
import { renewCookie } from "../net/player-cookie";
import { cameFrom, go } from "../platform/router";
import { verbatim } from "../platform/translatable";
import { useAttempt } from "../widgets/attempt";
import { Confirm } from "../widgets/Confirm";
import { Page } from "../widgets/Page";
import "./players.css";

export function Players(): JSX.Element {
  const me = useLoaded(scores.me).value;
  /** Back to where they came from, which may be a club that the next player wants to join. */
  const become = (next: string): void => {
    switchTo(next);
    go(cameFrom(), { replace: true });
  };
  return (
    <Page title={t.players.title}>
      <p class="quiet">{t.players.about}</p>
      <div class="player" aria-current="true">
        <Who player={me} note={t.players.now} />
      </div>
      {otherTokens().map((other) => (
        <Other key={other} token={other} onChoose={() => become(other)} />
      ))}
      <button
        type="button"
        class="button primary"
        data-action="add-player"
        disabled={!token()}
        onClick={() => become(randomText())}
      >
        {t.players.add}
      </button>
      <a class="link" href="#/settings/transfer">
        {t.start.haveCode}
      </a>
    </Page>
  );
}

function Who({ player, note }: { player?: Me; note?: string }): JSX.Element {
  const [club] = player?.clubs ?? [];
  const facts = player && [
    note,
    club && verbatim(club.name),
    club && nameOf(player),
    player.current_streak
      ? t.start.streak(player.current_streak)
      : t.settings.matches(player.matches_played),
  ];
  return (
    <span>
      <b>{player ? familiarNameOf(player) : "…"}</b>
      <span class="quiet">{facts?.filter(Boolean).join(" · ") ?? "\u00a0"}</span>
    </span>
  );
}

function Other({ token, onChoose }: { token: string; onChoose(): void }): JSX.Element {
  const player = useLoaded(() => scores.me(token)).value;
  const [asking, ask] = useState(false);
  const { run, busy, outcome } = useAttempt();
  const name = player ? familiarNameOf(player) : "…";
  if (asking) {
    return (
      <div class="box stack">
        <Confirm
          question={t.players.forgetSure(name)}
          yes={t.players.forget(name)}
          busy={busy}
          onYes={() => run(() => renewCookie(token).then(() => ""))}
          onNo={() => ask(false)}
        >
          <p class="code" translate={false}>
            {transferCodeOf(token) ?? token}
          </p>
        </Confirm>
        {outcome}
      </div>
    );
  }
  return (
    <div class="player">
      <button type="button" data-action="switch" disabled={!player} onClick={onChoose}>
        <Who player={player} />
      </button>
      <button
        type="button"
        class="round"
        data-action="forget"
        aria-label={t.players.forget(name)}
        disabled={!player}
        onClick={() => ask(true)}
      >
        <Icon name="close" />
      </button>
    </div>
  );
}
