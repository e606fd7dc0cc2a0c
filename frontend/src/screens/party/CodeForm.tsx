import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { kindOfCode } from "../../identity/codes";
import { t } from "../../language/screens";
import type { Refusal } from "../../match/party/party";
import { readAddress } from "../../platform/address";
import { useFocus } from "../../platform/hooks";
import { go } from "../../platform/router";
import { Page } from "../../widgets/Page";
import { NewTableButton, StartFault } from "../../widgets/Starters";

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

/** Leads to a table or a club, whichever the code is of. */
export function CodeEntry({ typed = "", onRetry }: Pick<Props, "typed" | "onRetry">): JSX.Element {
  const [code, setCode] = useState(typed);
  const field = useFocus(!typed);
  const join = (event: Event): void => {
    event.preventDefault();
    const [screen, inLink] = readAddress(code).parts;
    const wanted = (screen === "table" || screen === "club") && inLink ? inLink : code;
    const to = screen === "club" || kindOfCode(wanted) === "club" ? "club" : "table";
    if (wanted === typed && onRetry) onRetry();
    else go(`${to}/${encodeURIComponent(wanted)}`, { replace: true });
  };
  return (
    <form class="box stack" onSubmit={join}>
      <h2>
        <label for="table-code">{t.party.code}</label>
      </h2>
      <input
        id="table-code"
        ref={field}
        name="code"
        required
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterKeyHint="go"
        aria-describedby="code-hint"
        value={code}
        onInput={(event) => setCode(event.currentTarget.value)}
      />
      <p id="code-hint" class="quiet">
        {t.party.codeHint}
      </p>
      <button type="submit" class="button primary" data-action="join">
        {t.party.sitDown}
      </button>
    </form>
  );
}
