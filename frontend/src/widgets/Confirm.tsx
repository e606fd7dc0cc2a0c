import type { ComponentChildren, JSX } from "preact";
import { t } from "../language/screens";

interface Props {
  question: string;
  yes: string;
  busy?: boolean;
  onYes(): void;
  onNo(): void;
  children?: ComponentChildren;
}

export function Confirm({ question, yes, busy, onYes, onNo, children }: Props): JSX.Element {
  return (
    <>
      <p role="alert">
        <b>{question}</b>
      </p>
      {children}
      <div class="row">
        <button type="button" class="button" data-action="cancel" disabled={busy} onClick={onNo}>
          {t.cancel}
        </button>
        <button
          type="button"
          class="button danger"
          data-action="confirm"
          disabled={busy}
          onClick={onYes}
        >
          {yes}
        </button>
      </div>
    </>
  );
}
