import type { JSX } from "preact";
import { t } from "../../language/screens";
import { Share } from "./Share";

export const worksOnlyHere = (): boolean =>
  /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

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
      {worksOnlyHere() && <p class="quiet">{t.onlyHere}</p>}
    </>
  );
}
