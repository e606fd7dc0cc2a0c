import type { JSX } from "preact";
import { words } from "../../../language/tournament";
import type { Requests } from "../../../match/tournament/requests";
import { go, route } from "../../../platform/router";
import { Confirm } from "../../../widgets/Confirm";
import { Failed } from "../following";

interface Props {
  requests: Requests;
  code: string;
  onStay(): void;
}

/** It leads to the club's board, in a way that Back cannot undo by entering again. */
export function Leaving({ requests, code, onStay }: Props): JSX.Element {
  const leave = async (): Promise<void> => {
    const from = route.value;
    if ((await requests.leave()) && route.value === from)
      go(`club/${code}/board`, { replace: true });
  };
  return (
    <section class="panel stack">
      <Confirm
        question={words.own.leaveSure}
        yes={words.own.leave}
        busy={requests.unanswered.value > 0}
        onYes={leave}
        onNo={onStay}
      >
        <Failed requests={requests} />
      </Confirm>
    </section>
  );
}
