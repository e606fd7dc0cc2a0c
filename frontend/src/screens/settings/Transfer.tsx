import type { ComponentChildren, JSX } from "preact";
import { t } from "../../language/screens";
import { useAnyCode } from "./any-code";
import { OwnCode } from "./OwnCode";

export function Transfer(): JSX.Element {
  return (
    <TransferForm>
      <h2>{t.settings.transfer}</h2>
      <p class="quiet">{t.settings.transferHint}</p>
      <OwnCode />
    </TransferForm>
  );
}

/** Brings a player to this device. */
export function TransferForm({ children }: { children: ComponentChildren }): JSX.Element {
  const { field, submit, question, outcome } = useAnyCode({ expected: "transfer" });
  return (
    <form id="transfer" class="box stack" onSubmit={submit}>
      {children}
      <label for="code">{t.settings.enter}</label>
      <input id="code" {...field} />
      {question ?? (
        <button type="submit" class="button">
          {t.settings.use}
        </button>
      )}
      {outcome}
    </form>
  );
}
