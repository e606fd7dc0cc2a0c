import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { token } from "../../identity/token";
import { familiarNameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { verbatim } from "../../platform/translatable";
import { deletePlayer } from "../../players/keeping";
import { useAttempt } from "../../widgets/attempt";
import { Confirm } from "../../widgets/Confirm";

export function Deletion({ me }: { me?: Me }): JSX.Element {
  const shown = token();
  // The question is about one player, and lapses if another tab changes who is playing.
  const [askedAbout, ask] = useState<string>();
  const asking = askedAbout === shown;
  const { run, busy, outcome } = useAttempt();
  const remove = async (): Promise<string> => {
    await deletePlayer(shown);
    return t.settings.deleted;
  };
  // Asked for afresh, since another organiser may have left while this screen was open.
  const latest = useLoaded(async () => (asking ? scores.me() : null), asking).value ?? me;
  const doomed =
    latest?.clubs.flatMap((club) => (club.last_organiser ? verbatim(club.name) : [])) ?? [];
  return (
    <section class="box stack">
      <h2>{t.settings.delete}</h2>
      <p class="quiet">{t.settings.deleteHint}</p>
      {asking ? (
        <Confirm
          question={me ? t.settings.deleteNamed(familiarNameOf(me)) : t.settings.deleteSure}
          yes={t.settings.deleteNow}
          busy={busy}
          onYes={() => run(remove)}
          onNo={() => ask(undefined)}
        >
          {doomed.length > 0 && <p class="notice">{t.settings.deletesClubs(doomed.join(", "))}</p>}
        </Confirm>
      ) : (
        <button
          type="button"
          class="button danger"
          data-action="delete"
          disabled={!shown}
          onClick={() => ask(shown)}
        >
          {t.settings.delete}
        </button>
      )}
      {outcome}
    </section>
  );
}
