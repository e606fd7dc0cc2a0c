import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ApiProblem } from "../../api/scores";
import { t } from "../../language";

/** Its message is ready to show. */
export class Refusal extends Error {}

function explain(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  const faults: Record<string, string> = t.settings.faults;
  return faults[(error instanceof ApiProblem && error.code) || ""] ?? t.settings.faults.other;
}

/** Runs an action that gives a message, and shows either that or why it failed. */
export function useAttempt(): [
  attempt: (action: () => Promise<string>) => void,
  outcome: JSX.Element,
] {
  const [outcome, setOutcome] = useState({ text: "", failed: false });
  const attempt = (action: () => Promise<string>): void =>
    void action().then(
      (text) => setOutcome({ text, failed: false }),
      (error) => setOutcome({ text: explain(error), failed: true }),
    );
  return [
    attempt,
    <p
      key="outcome"
      role="status"
      class={outcome.text ? (outcome.failed ? "bad" : "notice") : "unseen"}
    >
      {outcome.text}
    </p>,
  ];
}

interface ConfirmProps {
  question: string;
  yes: string;
  onYes(): void;
  onNo(): void;
}

export function Confirm({ question, yes, onYes, onNo }: ConfirmProps): JSX.Element {
  return (
    <>
      <p role="alert">
        <b>{question}</b>
      </p>
      <div class="row">
        <button type="button" class="button" onClick={onNo}>
          {t.cancel}
        </button>
        <button type="button" class="button danger" data-action="confirm" onClick={onYes}>
          {yes}
        </button>
      </div>
    </>
  );
}
