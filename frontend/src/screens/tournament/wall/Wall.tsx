/** A tournament for the whole room to watch, with its organiser's controls. It shows no hand. */

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { InClubProps } from "../../../api/clubs";
import { Icon } from "../../../art/Icon";
import { words as clubWords } from "../../../language/club";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { isFinalNext, isOn, stageOf } from "../../../match/tournament/stages";
import { verbatim } from "../../../platform/translatable";
import { Heading } from "../../../widgets/Heading";
import { WayIn } from "../../../widgets/sharing/WayIn";
import { Clock } from "../Clock";
import { Failed, LinkNotice, useFollowing } from "../following";
import { titleOf } from "../news";
import { Controls } from "./Controls";
import { HostPanel, type Question } from "./HostPanel";
import { STAGES } from "./Stages";
import "../tournament.css";
import "./wall.css";
import "./full-window.css";

export function Wall(props: InClubProps): JSX.Element {
  const { club } = props;
  const { feed, requests } = useFollowing(props, true);
  const seen = feed.seen.value;
  const tournament = seen?.tournament;
  const stage = seen && stageOf(tournament);
  const Stage = stage && STAGES[stage];
  const [question, ask] = useState<Question>();
  const isRunning = isOn(tournament);
  useLayoutEffect(() => ask(undefined), [isRunning]);
  const isAsking = Boolean(question && isRunning);
  const wayIn = (title: string, brief?: boolean): JSX.Element => (
    <WayIn code={club.code} title={club.open ? title : words.wall.membersOnly} brief={brief} />
  );
  return (
    <main
      id="tournament"
      class="felt party wall"
      data-stage={stage}
      data-inviting={stage === "lobby" || undefined}
    >
      <header inert={isAsking}>
        <a class="round" href={`#/club/${club.code}/board`} aria-label={words.board.club}>
          <Icon name="back" />
        </a>
        <div class="titles">
          <Heading text={verbatim(club.name)} />
          <p role="status">{seen ? titleOf(tournament) : t.table.connecting}</p>
        </div>
        {seen && isRunning && stage !== "lobby" && (
          <>
            <Clock seen={seen} />
            {wayIn(tournament && isFinalNext(tournament) ? clubWords.scan : words.wall.late, true)}
          </>
        )}
      </header>
      {stage === "lobby" && wayIn(clubWords.scan)}
      {tournament && Stage ? <Stage tournament={tournament} /> : <div class="scene" />}
      <div class="notices">
        <LinkNotice feed={feed} />
        {!isAsking && <Failed requests={requests} />}
      </div>
      {seen?.part?.organiser && (
        <div class="controls" inert={isAsking}>
          <Controls {...{ tournament, requests }} code={club.code} onAsk={ask} />
        </div>
      )}
      {question && tournament && isRunning && (
        <HostPanel {...{ tournament, requests, question }} onAsk={ask} />
      )}
    </main>
  );
}
