import type { JSX } from "preact";
import { scores } from "../api/scores";
import { t } from "../language";
import { useLoaded } from "../loading/loading";
import { starting, startPractice } from "../match/starting";
import { speed } from "../platform/settings";
import { suggestedSpeed } from "./way-up";
import { coachTexts } from "./words";

/** Room for some matches with friends between two solo ones. */
const LOOK_BACK = 6;

export function WayUp({ me, matchId }: { me: string; matchId: string }): JSX.Element | null {
  const history = useLoaded(() => scores.history(me, { limit: LOOK_BACK })).value;
  const next = history && suggestedSpeed(history.results, matchId);
  if (!next) return null;
  const { wayUp } = coachTexts();
  const play = (): void => {
    speed.value = next;
    startPractice(next, history.results.find((one) => one.match_id === matchId)?.game);
  };
  return (
    <section class="tip">
      <p>{next === "slow" ? wayUp.slower : wayUp.faster}</p>
      <button
        type="button"
        class="button"
        data-action="way-up"
        disabled={starting.value === "waiting"}
        onClick={play}
      >
        {wayUp.play(t.speeds[next])}
      </button>
    </section>
  );
}
