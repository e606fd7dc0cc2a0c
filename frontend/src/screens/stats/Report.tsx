import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import { t } from "../../language/screens";
import { Failure } from "../../net/failure";
import { Refusal, useAttempt } from "../../widgets/attempt";

/** Tells whoever runs the site about a player's name or score. It takes no free text. */
export function Report({ id }: { id: string }): JSX.Element {
  const [step, setStep] = useState<"closed" | "asking" | "sent">("closed");
  const { run, busy, outcome } = useAttempt();
  const send = async (about: string): Promise<string> => {
    await scores.report(id, about).catch(explain);
    setStep("sent");
    return t.report.sent;
  };
  return (
    <div id="report" class="stack">
      {step === "closed" && (
        <button type="button" class="link" data-action="report" onClick={() => setStep("asking")}>
          {t.report.title}
        </button>
      )}
      {step === "asking" && (
        <>
          <p role="alert">
            <b>{t.report.question}</b>
          </p>
          {Object.entries(t.report.about).map(([about, label]) => (
            <button
              key={about}
              type="button"
              class="button"
              data-action={`report-${about}`}
              disabled={busy}
              onClick={() => run(() => send(about))}
            >
              {label}
            </button>
          ))}
          <button type="button" class="link" data-action="cancel" onClick={() => setStep("closed")}>
            {t.cancel}
          </button>
        </>
      )}
      {outcome}
    </div>
  );
}

function explain(error: unknown): never {
  const status = error instanceof Failure && error.problem?.status;
  if (status === 404) throw new Refusal(t.player.unknown);
  throw status === 429 ? new Refusal(t.report.tooMany) : error;
}
