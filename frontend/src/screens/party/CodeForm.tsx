import type { JSX } from "preact";
import { t } from "../../language/screens";
import type { Refusal } from "../../match/party/party";
import { useFocus } from "../../platform/hooks";
import { Page } from "../../widgets/Page";
import { NewTableButton, StartFault } from "../../widgets/Starters";
import { useAnyCode } from "../settings/any-code";

interface Props {
  typed?: string;
  /** Why that code did not lead to a seat. */
  refusal?: Refusal;
  onRetry?(): void;
  onWatch?(): void;
}

export function CodeForm({ typed = "", refusal, onRetry, onWatch }: Props): JSX.Element {
  return (
    <Page title={t.party.join}>
      {refusal && (
        <p class="notice refusal" role="alert" data-refusal={refusal}>
          {t.party.refusals[refusal]}
        </p>
      )}
      {refusal === "full" && (
        <button type="button" class="button primary" data-action="watch" onClick={onWatch}>
          {t.party.watch}
        </button>
      )}
      <CodeEntry {...{ typed, onRetry }} />
      <NewTableButton label={t.party.makeOwn} />
      <StartFault />
    </Page>
  );
}

export function CodeEntry({ typed, onRetry }: Pick<Props, "typed" | "onRetry">): JSX.Element {
  const { field, submit, question, outcome } = useAnyCode({
    expected: "table",
    tried: typed,
    onRetry,
  });
  const focused = useFocus(!typed);
  return (
    <form class="box stack" onSubmit={submit}>
      <h2>
        <label for="table-code">{t.party.code}</label>
      </h2>
      <input id="table-code" {...field} ref={focused} required aria-describedby="code-hint" />
      <p id="code-hint" class="quiet">
        {t.party.codeHint}
      </p>
      {question ?? (
        <button type="submit" class="button primary" data-action="join">
          {t.party.sitDown}
        </button>
      )}
      {outcome}
    </form>
  );
}
