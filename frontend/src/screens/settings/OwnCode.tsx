import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { token } from "../../identity/token";
import { transferCodeOf } from "../../identity/transfer-code";
import { t } from "../../language/screens";
import { Share } from "../../widgets/sharing/Share";

/** The player's transfer code, which is hidden until they ask for it. */
export function OwnCode(): JSX.Element | null {
  const own = token();
  const [revealed, reveal] = useState("");
  const code = transferCodeOf(own);
  if (!code) return null;
  return revealed === own ? (
    <>
      <p id="transfer-code" class="code" translate={false}>
        {code}
      </p>
      <Share text={code} copyLabel={t.copy} copyOnly />
    </>
  ) : (
    <button type="button" class="button" data-action="show-code" onClick={() => reveal(own)}>
      {t.settings.show}
    </button>
  );
}
