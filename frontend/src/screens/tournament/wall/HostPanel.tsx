/** What an organiser seldom does, or must confirm. It lies over the wall, which goes on behind. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Face } from "../../../art/Face";
import type { Entrant, Tournament } from "../../../generated/spoons/game/v1/tournament_pb";
import { language } from "../../../language";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import type { Order, Requests } from "../../../match/tournament/requests";
import { useKeys } from "../../../table/input";
import { Confirm } from "../../../widgets/Confirm";
import { Action } from "../Action";
import { Failed } from "../following";
import { Nickname } from "../Nickname";
import { calledBy } from "../news";

type Deed = { about: "final" | "callOff" } | { about: "remove"; whom: Entrant };
export type Question = Deed | { about: "menu" };

interface Props {
  tournament: Tournament;
  requests: Requests;
  question: Question;
  onAsk(question?: Question): void;
}

function termsOf(deed: Deed): [question: string, yes: string, order: Order] {
  if (deed.about === "remove") {
    const order = { case: "remove", value: deed.whom.playerId } as const;
    return [words.wall.removeSure(calledBy(deed.whom)), t.friends.remove, order];
  }
  return deed.about === "final"
    ? [words.wall.toFinalSure, words.wall.toFinal, { case: "goToFinal", value: true }]
    : [words.wall.callOffSure, words.wall.callOff, { case: "callOff", value: true }];
}

export function HostPanel({ tournament, requests, question, onAsk }: Props): JSX.Element {
  const panel = useRef<HTMLElement>(null);
  const close = (): void => onAsk(undefined);
  useKeys({ escape: close });
  useLayoutEffect(() => panel.current?.focus(), [question]);
  useLayoutEffect(() => () => focusSoon('[data-action="host"]'), []);
  const confirming = (deed: Deed): JSX.Element => {
    const [asked, yes, order] = termsOf(deed);
    return (
      <Confirm
        question={asked}
        yes={yes}
        busy={requests.unanswered.value > 0}
        onYes={async () => (await requests.direct(order)) && close()}
        onNo={close}
      >
        <Failed requests={requests} />
      </Confirm>
    );
  };
  return (
    <div class="veil">
      <section
        ref={panel}
        class="panel stack"
        role="dialog"
        aria-label={words.wall.host}
        tabIndex={-1}
      >
        {question.about === "menu" ? <Menu {...{ tournament, onAsk }} /> : confirming(question)}
      </section>
    </div>
  );
}

/** The controls are inert until the panel has gone. */
function focusSoon(selector: string): void {
  setTimeout(() => document.querySelector<HTMLElement>(selector)?.focus());
}

function Menu({ tournament, onAsk }: Pick<Props, "tournament" | "onAsk">): JSX.Element {
  // As a register has them. The room can see this too, so it must not be by rank.
  const { compare } = new Intl.Collator(language.value, { numeric: true });
  const entrants = [...tournament.entrants].sort((a, b) => compare(a.name, b.name));
  return (
    <>
      <div class="row">
        <Action
          name="call-off"
          label={words.wall.callOff}
          onPress={() => onAsk({ about: "callOff" })}
        />
        <Action name="close" label={words.wall.close} primary onPress={() => onAsk(undefined)} />
      </div>
      <p>{words.wall.playToo}</p>
      {entrants.length > 0 && <h2>{words.wall.remove}</h2>}
      <div class="register">
        {entrants.map((whom) => (
          <button
            key={whom.playerId}
            type="button"
            data-action="remove"
            aria-label={t.party.remove(calledBy(whom))}
            onClick={() => onAsk({ about: "remove", whom })}
          >
            <Face seat={0} face={whom.face} />
            <Nickname name={calledBy(whom)} />
          </button>
        ))}
      </div>
    </>
  );
}
