/** One press shares a result's picture, by the best way that the browser has. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "../../../art/Icon";
import { t } from "../../../language/screens";
import { saveFile } from "../../../platform/download";
import { linkTo } from "../../../platform/router";
import { Share } from "../../../widgets/sharing/Share";
import { drawPicture, fileOf } from "./picture";
import { asText, pathOf, type Summary } from "./summary";

interface Made {
  picture: HTMLCanvasElement;
  file: File;
  outcome: "sent" | "copied" | "saved";
}

/** Gives nothing if the player thinks better of it. */
async function send(file: File, text: string): Promise<Made["outcome"] | undefined> {
  try {
    const files = navigator.canShare?.({ files: [file] }) ? { files: [file] } : {};
    await navigator.share({ ...files, text });
    return "sent";
  } catch (error) {
    if (error instanceof Error && error.name === "AbortError") return;
  }
  try {
    const words = new Blob([text], { type: "text/plain" });
    await navigator.clipboard.write([
      new ClipboardItem({ [file.type]: file, [words.type]: words }),
    ]);
    return "copied";
  } catch {
    saveFile(file.name, file);
    return "saved";
  }
}

interface Sharing {
  button: JSX.Element;
  /** The picture once it is made, and the text for where a picture cannot go. */
  forms: JSX.Element | undefined;
}

/** With no summary yet, its button waits. */
export function useSharing(summary: Summary | undefined, armed: boolean, primary = false): Sharing {
  const [made, setMade] = useState<Made>();
  const sending = useRef(false);
  const text = summary ? asText(summary, linkTo(pathOf(summary))) : "";
  const share = async (): Promise<void> => {
    if (!summary || sending.current) return;
    sending.current = true;
    try {
      const { day, started_at: startedAt } = summary.result;
      const picture = drawPicture(summary);
      const file = fileOf(picture, `spoons-${day ?? startedAt.slice(0, 10)}.png`);
      const outcome = await send(file, text);
      if (outcome) setMade({ picture, file, outcome });
    } finally {
      sending.current = false;
    }
  };
  const button = (
    <button
      type="button"
      class={primary ? "button primary with-icon" : "button with-icon"}
      data-action="share"
      disabled={!armed || !summary}
      onClick={share}
    >
      <Icon name="share" />
      {t.share}
    </button>
  );
  const forms = summary && (
    <>
      <p role="status" class="unseen">
        {made && t.sharing[made.outcome]}
      </p>
      {made && <Preview {...made} text={text} />}
      <Share text={text} copyLabel={t.sharing.copyText} copyOnly />
    </>
  );
  return { button, forms };
}

function Preview({ picture, file, outcome, text }: Made & { text: string }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    frame.current?.replaceChildren(picture);
    frame.current?.parentElement?.scrollIntoView({ block: "start" });
  }, [picture]);
  return (
    <div id="shared" class="stack" data-outcome={outcome}>
      <p class="notice">{t.sharing[outcome]}</p>
      <div ref={frame} role="img" aria-label={text} />
      <button
        type="button"
        class="button"
        data-action="save-picture"
        onClick={() => saveFile(file.name, file)}
      >
        {t.sharing.save}
      </button>
    </div>
  );
}
