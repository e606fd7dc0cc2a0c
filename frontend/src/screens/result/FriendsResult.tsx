/** What lies over the table once a match among friends has ended. */

import type { ComponentChildren, JSX } from "preact";
import { scores } from "../../api/scores";
import { DealStrip } from "../../coach/DealStrip";
import { TipCard } from "../../coach/TipCard";
import { Ending, type Snapshot } from "../../generated/spoons/game/v1/table_pb";
import { t } from "../../language/screens";
import { useLoaded } from "../../loading/loading";
import { useArmed } from "../../platform/hooks";
import { coach } from "../../platform/settings";
import { useNames } from "../../players/fresh-names";
import { lookOf, seatName } from "../../table/positions";
import { Standings } from "../../widgets/figures/Standings";
import { Breakdown, ResultPanel } from "./ResultPanel";
import { useSharing } from "./share/sharing";

const NAMES_MS = 60_000;

interface Props {
  match: Snapshot;
  /** The address of its replay. */
  replay: string;
  actions(armed: boolean): ComponentChildren;
  /** What the table has to add, below the standings. */
  children?: ComponentChildren;
}

export function FriendsResult({ match, replay, actions, children }: Props): JSX.Element {
  const armed = useArmed();
  const { saved = false, recorded = false } = match.score ?? {};
  const results = useLoaded(async () => (recorded ? scores.match(match.matchId) : []), recorded);
  useNames(
    match.seats.flatMap((seat) => seat.playerId || []),
    NAMES_MS,
  );
  const { winner, viewer } = match;
  const won = winner !== undefined && winner === viewer;
  const result = results.value?.find(({ seat }) => seat === viewer);
  const streak = useLoaded(scores.me).value?.current_streak ?? 0;
  const sharing = useSharing(
    result && { result, playerId: result.player_id, streak, reviews: match.reviews },
    armed,
  );
  const seats = match.seats.map(({ lives }, seat) => ({
    ...lookOf(match, seat),
    lives,
    name: seatName(match, seat),
  }));
  return (
    <ResultPanel
      ending={won ? "won" : "lost"}
      title={won ? t.result.won : headline(match)}
      table={match}
      actions={actions(armed)}
    >
      {wasEndedEarly(match) && <p class="quiet">{t.party.endedEarly}</p>}
      <Standings
        match={match}
        seats={seats}
        deals={match.results}
        results={results.value}
        me={viewer}
      />
      <div class="stack" inert={!armed}>
        {children}
        {coach.value === "on" && <TipCard table={match} />}
        {coach.value === "on" && match.reviews.length > 0 && <DealStrip table={match} />}
        <Breakdown table={match} />
        <div class="stack extras">
          <div class="row">
            {saved && (
              <a class="button" data-action="replay" href={`#/${replay}`}>
                {t.replay.watch}
              </a>
            )}
            {result && sharing.button}
          </div>
          {sharing.forms}
        </div>
      </div>
    </ResultPanel>
  );
}

const hasPeopleIn = ({ seats }: Snapshot): boolean => seats.some((seat) => !seat.bot && seat.lives);

function wasEndedEarly(match: Snapshot): boolean {
  return match.winner === undefined && match.ending !== Ending.BELL && hasPeopleIn(match);
}

/** For a match that the viewer has not won. It stops once only bots are left in it. */
function headline(match: Snapshot): string {
  if (match.winner !== undefined) return t.party.wins(seatName(match, match.winner));
  return hasPeopleIn(match) ? t.replay.over : t.party.botsWin;
}
