import type { JSX } from "preact";
import { t } from "../../language";
import { loadCode } from "../../net/fresh-code";
import { useAttempt } from "../../widgets/attempt";

/** One press to a wall. With no club given, it finds or makes one. */
export function NewTournament(props: { club?: string; class: string }): JSX.Element {
  const { run, busy, outcome } = useAttempt();
  const open = async (): Promise<string> =>
    (await loadCode(() => import("./opening"))).openTournament(props.club);
  return (
    <>
      <button
        type="button"
        class={props.class}
        data-action="new-tournament"
        disabled={busy}
        onClick={() => run(open)}
      >
        {t.clubs.tournament}
        <small>{busy ? t.working : t.clubs.wholeRoom}</small>
      </button>
      {!busy && outcome}
    </>
  );
}
