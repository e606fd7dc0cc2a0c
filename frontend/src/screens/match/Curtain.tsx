/** What covers the table when play has stopped, and says why. */

import type { ComponentChildren, JSX } from "preact";
import { PauseReason, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import type { Session } from "../../match/session/session";
import type { Link } from "../../match/session/stream";
import { isShared } from "../../match/table-state";
import { knowsPig } from "../../platform/settings";
import { unlockSound } from "../../platform/sounds";
import { useKeys } from "../../table/input";
import { isFirstPig } from "./first-pig";

interface Words {
  title: string;
  reason?: string;
  button?: { name: string; label: string; act(): void };
}

function wordsFor(session: Session, link: Link, table?: Snapshot): Words {
  const pause = table?.pause;
  if (link === "connecting") return { title: t.table.connecting };
  if (link === "missing") return { title: t.table.missing, reason: t.table.missingWhy };
  if (link === "elsewhere") {
    const button = { name: "play-here", label: t.table.playHere, act: () => session.stream.open() };
    return { title: t.table.elsewhere, button };
  }
  if (!table) return { title: t.table.unreachable, reason: t.table.stillTrying };
  if (isShared(table.mode)) {
    if (link !== "live") return { title: t.table.reconnecting, reason: t.party.botPlaysMeanwhile };
    return { title: t.party.gathering, reason: t.party.gatheringWhy };
  }
  if (link === "reconnecting" || pause === PauseReason.CONNECTION) {
    return { title: t.table.reconnecting, reason: t.table.matchWaits };
  }
  if (isFirstPig(table)) {
    const act = (): void => {
      knowsPig.value = "yes";
      session.resume();
    };
    const button = { name: "resume", label: t.pig.begin, act };
    return { title: t.games.pig, reason: t.pig.rule, button };
  }
  const reasons: Partial<Record<PauseReason, string>> = {
    [PauseReason.IDLE]: t.table.pausedIdle,
    [PauseReason.HIDDEN]: t.table.pausedHidden,
  };
  const button = { name: "resume", label: t.table.resume, act: () => session.resume() };
  return { title: t.table.paused, reason: reasons[pause ?? PauseReason.REQUESTED], button };
}

interface Props {
  session: Session;
  link: Link;
  table?: Snapshot;
  owner?: ComponentChildren;
}

export function Curtain({ session, link, table, owner }: Props): JSX.Element {
  const { title, reason, button } = wordsFor(session, link, table);
  const act = (): void => {
    unlockSound();
    button?.act();
  };
  useKeys({ enter: act, p: act });
  return (
    <section class="panel stack" data-link={link}>
      <div class="stack" role="alert">
        <h2>{title}</h2>
        {reason && <p>{reason}</p>}
      </div>
      {button && (
        <button type="button" class="button primary" data-action={button.name} onClick={act}>
          {button.label}
        </button>
      )}
      {button && owner}
      <a class="button" href="#/">
        {link === "missing" ? t.home : t.table.leave}
      </a>
    </section>
  );
}
