/** The lesson, for an entrant who has no table yet. Their round takes them out of it. */

import type { JSX } from "preact";
import { Icon } from "../../../art/Icon";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { useArmed } from "../../../platform/hooks";
import { LessonTable } from "../../Learn";
import { Action } from "../Action";

interface Props {
  onLeave(): void;
}

export function WhileWaiting({ onLeave }: Props): JSX.Element {
  const exit = (
    <button
      type="button"
      class="round"
      data-action="exit"
      aria-label={t.lesson.leave}
      onClick={onLeave}
    >
      <Icon name="close" />
    </button>
  );
  return <LessonTable exit={exit} done={<Done onLeave={onLeave} />} />;
}

function Done({ onLeave }: Props): JSX.Element {
  return (
    <section class="panel stack">
      <div class="stack" role="alert">
        <h2>{t.lesson.steps.done}</h2>
        <p>{words.own.keepOpen}</p>
      </div>
      <Action
        name="back"
        label={words.board.goBack}
        primary
        disabled={!useArmed()}
        onPress={onLeave}
      />
    </section>
  );
}
