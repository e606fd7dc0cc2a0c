/**
 * One person's way through a tournament, from entering it to the podium, with no press but to
 * play. A whole room shares one address's limits, so it polls nothing.
 */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { InClubProps } from "../../../api/clubs";
import { nicknameOf } from "../../../language/player-names";
import { isOn, stageOf } from "../../../match/tournament/stages";
import { pickedFace } from "../../../platform/settings";
import { nicknames } from "../../../players/names";
import { useFollowing } from "../following";
import { AtTheTable } from "./AtTheTable";
import { Between } from "./Between";
import { WhileWaiting } from "./WhileWaiting";
import "../tournament.css";
import "./entrant.css";

export function Entrant(props: InClubProps): JSX.Element {
  const { club, own, refresh } = props;
  const following = useFollowing(props, false);
  const seen = following.feed.seen.value;
  const { tournament, part } = seen ?? {};
  const matchId = part?.left ? "" : part?.matchId;
  const [isLearning, setLearning] = useState(false);
  const sawOwnName = useRef(false);
  sawOwnName.current ||= Boolean(seen && !matchId);

  // Once for each, or a second tab would undo leaving.
  useLayoutEffect(() => {
    if (isOn(tournament) && !part?.removed && (!part?.entrant || part.left))
      void following.requests.enter(pickedFace.get());
  }, [tournament?.id]);
  useLayoutEffect(() => {
    if (!matchId) return;
    setLearning(false);
    // For the nicknames of those who have come since.
    refresh();
  }, [matchId]);
  useLayoutEffect(() => {
    nicknames.value = club.members.map((one) => ({ ...one, name_generated: false }));
    return () => {
      nicknames.value = [];
    };
  }, [club.members]);

  return (
    <div id="tournament" class="entrant" data-stage={seen && stageOf(tournament)}>
      {seen && matchId ? (
        <AtTheTable
          key={matchId}
          {...{ seen, matchId }}
          unintroduced={sawOwnName.current ? undefined : nicknameOf(own)}
          {...following}
          code={club.code}
        />
      ) : isLearning ? (
        <WhileWaiting onLeave={() => setLearning(false)} />
      ) : (
        <Between {...following} {...{ club, own }} onLearn={() => setLearning(true)} />
      )}
    </div>
  );
}
