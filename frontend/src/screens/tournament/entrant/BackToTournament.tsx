import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { scores } from "../../../api/scores";
import { words } from "../../../language/tournament";
import { useLoaded } from "../../../loading/loading";
import { go } from "../../../platform/router";
import { Page } from "../../../widgets/Page";
import { Waiting } from "../../../widgets/Waiting";

/** A round knows its club only by the id, and the tournament's address has the code. */
export function BackToTournament({ clubId }: { clubId: string }): JSX.Element {
  const me = useLoaded(scores.me);
  useLayoutEffect(() => {
    if (!me.value) return;
    const club = me.value.clubs.find((one) => one.id === clubId);
    go(club ? `club/${club.code}/tournament` : "club", { replace: true });
  }, [me.value]);
  return (
    <Page title={words.title} back="">
      <Waiting on={me} />
    </Page>
  );
}
