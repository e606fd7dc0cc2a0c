import type { JSX } from "preact";
import { t } from "../language";
import { Share } from "./Share";

const ONLY_HERE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** A link in plain sight, with the buttons that send it. */
export function LinkToSend({ id, link }: { id: string; link: string }): JSX.Element {
  return (
    <>
      <input
        id={id}
        readOnly
        aria-label={t.link}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Share text={link} copyLabel={t.copyLink} />
      {ONLY_HERE.test(location.hostname) && <p class="quiet">{t.onlyHere}</p>}
    </>
  );
}
