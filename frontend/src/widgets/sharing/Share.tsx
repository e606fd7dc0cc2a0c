import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../language/screens";

interface Props {
  text: string;
  copyLabel: string;
  copyOnly?: boolean;
  onSend?(): void;
}

/** Share where there is such a thing, copy everywhere, and selectable text if all else fails. */
export function Share({ text, copyLabel, copyOnly, onSend }: Props): JSX.Element {
  const [tried, setTried] = useState<{ text: string; outcome: "copied" | "by-hand" }>();
  const outcome = tried?.text === text && tried.outcome;
  const copy = async (): Promise<void> => {
    onSend?.();
    try {
      await navigator.clipboard.writeText(text);
      setTried({ text, outcome: "copied" });
    } catch {
      setTried({ text, outcome: "by-hand" });
    }
  };
  const share = (): void => {
    onSend?.();
    navigator.share({ text }).catch((error: Error) => {
      if (error.name !== "AbortError") void copy();
    });
  };
  const select = (field: HTMLTextAreaElement | null): void => field?.select();
  return (
    <div class="stack">
      <div class="row">
        {!copyOnly && "share" in navigator && (
          <button type="button" class="button" data-action="share" onClick={share}>
            {t.share}
          </button>
        )}
        <button type="button" class="button" data-action="copy" aria-live="polite" onClick={copy}>
          {outcome === "copied" ? t.copied : copyLabel}
        </button>
      </div>
      {outcome === "by-hand" && (
        <label class="stack quiet">
          <span role="alert">{t.copyByHand}</span>
          <textarea
            translate={false}
            ref={select}
            readOnly
            rows={text.split("\n").length + 1}
            value={text}
          />
        </label>
      )}
    </div>
  );
}
