/** Where an organiser makes, replaces and revokes the key that shows the board elsewhere. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { clubs, type InClubProps } from "../../api/clubs";
import { aboutSite } from "../../api/site";
import { words } from "../../language/embed";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { useAttempt } from "../../widgets/attempt";
import { Confirm } from "../../widgets/Confirm";
import { frameLine, frameLink, ToPaste } from "../../widgets/sharing/ToPaste";
import { explained } from "./words";

export function ReadOnlyKey({ club, refresh }: Omit<InClubProps, "own">): JSX.Element {
  const [made, setMade] = useState("");
  const [asking, ask] = useState<"replace" | "revoke">();
  const { run, busy, outcome } = useAttempt();
  const settle = (key: string, news: string): string => {
    setMade(key);
    ask(undefined);
    refresh();
    return news;
  };
  const make = (): void =>
    run(() => clubs.makeKey(club.id).then((key) => settle(key, words.key.once), explained));
  const revoke = (): void =>
    run(() => clubs.revokeKey(club.id).then(() => settle("", words.key.revoked), explained));
  const hasKey = Boolean(made || club.has_key);
  return (
    <section class="box stack">
      <h2>{words.key.title}</h2>
      <p class="quiet">
        {words.key.about} <b>{words.key.warning}</b>
      </p>
      {outcome}
      {made ? <Uses clubKey={made} /> : hasKey && <p>{words.key.has}</p>}
      {asking ? (
        <Confirm
          question={words.key[`${asking}Sure`]}
          yes={words.key[asking]}
          busy={busy}
          onYes={asking === "replace" ? make : revoke}
          onNo={() => ask(undefined)}
        />
      ) : hasKey ? (
        <div class="row">
          {(["replace", "revoke"] as const).map((deed) => (
            <button
              key={deed}
              type="button"
              class="button danger"
              data-action={`${deed}-key`}
              onClick={() => ask(deed)}
            >
              {words.key[deed]}
            </button>
          ))}
        </div>
      ) : (
        <button type="button" class="button" data-action="make-key" disabled={busy} onClick={make}>
          {words.key.make}
        </button>
      )}
    </section>
  );
}

function Uses({ clubKey }: { clubKey: string }): JSX.Element {
  const mayBeFramed = useLoaded(aboutSite).value?.names !== "generated";
  const [wall, line] = [frameLink(`wall/${clubKey}/today`), frameLine(`club/${clubKey}/today`)];
  return (
    <>
      <ToPaste id="wall-link" label={words.key.wall} text={wall} copyLabel={t.copyLink} />
      {mayBeFramed && (
        <ToPaste id="embed-club" label={words.key.paste} text={line} copyLabel={words.copyLine} />
      )}
      <ToPaste
        id="club-key"
        label={words.key.forScripts}
        text={clubKey}
        copyLabel={words.key.copy}
      />
    </>
  );
}
