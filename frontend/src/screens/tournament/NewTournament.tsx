import type { JSX } from "preact";
import { Icon, type IconName } from "../../art/Icon";
import { t } from "../../language";
import { loadCode } from "../../net/fresh-code";
import { useAttempt } from "../../widgets/attempt";

interface Props {
  club?: string;
  class?: string;
  icon?: IconName;
}

/** One press to a wall. With no club given, it finds or makes one. */
export function NewTournament(props: Props): JSX.Element {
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
        {props.icon && <Icon name={props.icon} />}
        {t.clubs.tournament}
        <small>{busy ? t.working : t.clubs.wholeRoom}</small>
      </button>
      {!busy && outcome}
    </>
  );
}
