/** What has gone wrong at a table. */

import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../language/screens";
import type { Party, TableAction } from "../../match/party/party";

/** Stands beside the control for those actions, and its error goes when that control does. */
export function Failed({
  party,
  actions,
}: {
  party: Party;
  actions: TableAction[];
}): JSX.Element | null {
  useLayoutEffect(() => () => party.forgetFailure(actions), [party]);
  const failure = party.failure.value;
  if (!failure || !actions.includes(failure.action)) return null;
  const { action, cause } = failure;
  const words = cause
    ? `${t.party.failed[action]} ${t.failures[cause]}`
    : (t.party.beaten[action] ?? t.party.failed[action]);
  return (
    <p class="notice" role="alert" data-failure={cause ?? "refused"}>
      {words}
    </p>
  );
}

export function Unreachable({ party }: { party: Party }): JSX.Element | null {
  const cause = party.unreachable.value;
  if (!cause) return null;
  return (
    <p class="notice" role="alert" data-failure={cause}>
      {`${t.party.unreachable} ${t.failures[cause]}`}
    </p>
  );
}
