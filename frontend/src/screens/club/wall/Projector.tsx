/** A club's board for a classroom wall: large type, the way to join, and nothing to press. */

import type { JSX } from "preact";
import type { InClubProps } from "../../../api/clubs";
import { Icon } from "../../../art/Icon";
import { words } from "../../../language/club";
import { t } from "../../../language/screens";
import { useToday } from "../../../match/today";
import { verbatim } from "../../../platform/translatable";
import { useWakeLock } from "../../../platform/wake-lock";
import { Heading } from "../../../widgets/Heading";
import { WayIn } from "../../../widgets/sharing/WayIn";
import { Trouble } from "../../../widgets/Waiting";
import { useBoard } from "../in-club";
import { ClassList } from "./ClassList";

export function Projector({ club, period }: InClubProps & { period: string }): JSX.Element {
  const board = useBoard(club.id, period).value;
  useWakeLock(true);
  // Asking about today is what brings its par.
  useToday();
  return (
    <main id="projector" class="felt party wall" data-inviting={club.open || undefined}>
      <header>
        <a class="round" href={`#/club/${club.code}/board/${period}`} aria-label={t.back}>
          <Icon name="back" />
        </a>
        <div class="titles">
          <Heading text={verbatim(club.name)} />
        </div>
        {!club.open && <p class="caption">{words.closed}</p>}
      </header>
      {club.open && <WayIn code={club.code} title={words.scan} />}
      <section class="scene">
        {typeof board === "object" ? (
          <ClassList board={board} />
        ) : (
          <p>{words.refusals[board ?? ""]}</p>
        )}
      </section>
      <div class="notices">
        <Trouble />
      </div>
    </main>
  );
}
