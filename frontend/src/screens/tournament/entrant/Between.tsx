/** An entrant's screen whenever they are not at a table. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { InClubProps } from "../../../api/clubs";
import { Face } from "../../../art/Face";
import { Icon } from "../../../art/Icon";
import type { Part, Tournament } from "../../../generated/spoons/game/v1/tournament_pb";
import { words as clubWords } from "../../../language/club";
import { nicknameOf } from "../../../language/player-names";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { gameNameOf } from "../../../match/games";
import type { Requests } from "../../../match/tournament/requests";
import { isFinalNext, isOn, leadersOf, stageOf } from "../../../match/tournament/stages";
import { hasPlayed, pickedFace } from "../../../platform/settings";
import { verbatim } from "../../../platform/translatable";
import { Heading } from "../../../widgets/Heading";
import { FacePicker } from "../../party/FacePicker";
import { Action } from "../Action";
import { Clock } from "../Clock";
import { Failed, type Following, LinkNotice } from "../following";
import { Nickname } from "../Nickname";
import { calledBy, commentaryOn, titleOf } from "../news";
import { Confetti, Podium } from "../Podium";
import { Ranks } from "../Ranks";
import { Replays } from "../Replays";
import { TableInSight } from "../TableInSight";
import { Leaving } from "./Leaving";

interface Props extends Following, Pick<InClubProps, "club" | "own"> {
  onLearn(): void;
}

interface Within {
  tournament: Tournament;
  part: Part;
}

export function Between({ feed, requests, club, own, onLearn }: Props): JSX.Element {
  const seen = feed.seen.value;
  const { tournament, part } = seen ?? {};
  const [isLeaving, setLeaving] = useState(false);
  const stage = stageOf(tournament);
  const isIn = isOn(tournament) && part?.entrant && !part.left;
  const address = `#/club/${club.code}`;
  return (
    <main class="felt party">
      <header>
        <a class="round" href={`${address}/board`} aria-label={words.board.club}>
          <Icon name="back" />
        </a>
        <div class="titles">
          <Heading text={verbatim(club.name)} />
          <p role="status">{seen ? titleOf(tournament) : t.table.connecting}</p>
        </div>
      </header>
      <div class="stack">
        <LinkNotice feed={feed} />
        {tournament && part && stage !== "closed" && (
          <>
            {stage === "final" && <Final tournament={tournament} />}
            <Own {...{ tournament, part, requests }} />
          </>
        )}
        <p class="playing-as">
          <span>{clubWords.playingAs(nicknameOf(own))}</span>
          <a class="link" data-action="players" href="#/players">
            {t.players.notYou}
          </a>
        </p>
        {seen && stage !== "final" && <Clock seen={seen} />}
        {!isLeaving && <Failed requests={requests} />}
        {tournament && part && stage !== "final" && <Leaders {...{ tournament, part }} />}
        {tournament && part && isIn && isWaitingToPlay(tournament, part) && (
          <GettingReady {...{ tournament, part, requests, onLearn }} />
        )}
        {stage === "podium" && <Replays rounds={part?.rounds ?? []} />}
        {seen && !isOn(tournament) && (
          <>
            <p class="caption">{words.own.stay}</p>
            {stage === "podium" && (
              <a
                class="button"
                data-action="standings"
                href={`${address}/standings/${tournament?.id}`}
              >
                {words.board.standings}
              </a>
            )}
            <a class="button" data-action="board" href={`${address}/board`}>
              {words.board.club}
            </a>
          </>
        )}
        {part?.organiser && (
          <a class="link" data-action="wall" href={`${address}/wall`}>
            {words.board.wall}
          </a>
        )}
        {isIn &&
          (isLeaving ? (
            <Leaving requests={requests} code={club.code} onStay={() => setLeaving(false)} />
          ) : (
            <button type="button" class="link" data-action="exit" onClick={() => setLeaving(true)}>
              {words.own.leave}
            </button>
          ))}
      </div>
    </main>
  );
}

function isWaitingToPlay(tournament: Tournament, part: Part): boolean {
  const stage = stageOf(tournament);
  return (
    !part.rounds.length && stage !== "final" && (stage === "lobby" || !isFinalNext(tournament))
  );
}

function noteFor({ tournament, part }: Within): string | false {
  const stage = stageOf(tournament);
  if (stage === "lobby") return words.own.in;
  if (part.rounds.length) return stage === "round" && words.own.noSeat;
  return isWaitingToPlay(tournament, part) ? words.own.nextRound : words.own.tooLate;
}

function Own({ tournament, part, requests }: Within & { requests: Requests }): JSX.Element | null {
  const { entrant, left, removed } = part;
  if (removed) {
    return (
      <p class="notice refusal" role="alert" data-refusal="removed">
        {words.own.removed}
      </p>
    );
  }
  if (isOn(tournament) && (!entrant || left)) {
    if (requests.unanswered.value) return <p class="waiting">{words.own.entering}</p>;
    const enter = (): unknown => requests.enter(pickedFace.get());
    return (
      <>
        <p class="caption">{words.own.left}</p>
        <Action name="enter" label={words.board.join} primary onPress={enter} />
      </>
    );
  }
  if (!entrant) return null;
  const { rank, points, face } = entrant;
  const note = noteFor({ tournament, part });
  const hasWon = rank === 1 && stageOf(tournament) === "podium";
  return (
    <section id="own" data-rank={rank || undefined} data-points={points}>
      <Face seat={0} face={face} />
      <div role="status">
        <h2>
          <Nickname name={calledBy(entrant)} />
        </h2>
        {rank > 0 && (
          <>
            <p class="own-place">
              <b>{hasWon ? words.own.won : words.place(rank)}</b>{" "}
              {!hasWon && words.own.among(tournament.entrantCount)}
            </p>
            <p>{words.points(points)}</p>
          </>
        )}
        {note && <p class={note === words.own.in ? "welcome" : undefined}>{note}</p>}
        {tournament.pointsPending && <p>{words.pointsPending}</p>}
      </div>
    </section>
  );
}

function Final({
  tournament: { tables, settings },
}: Pick<Within, "tournament">): JSX.Element | null {
  const [table] = tables;
  if (!table) return null;
  return (
    <>
      <TableInSight table={table} game={gameNameOf(settings?.game)} look="final" />
      <p class="commentary" role="status">
        {commentaryOn(table)}
      </p>
    </>
  );
}

function Leaders({ tournament, part }: Within): JSX.Element | null {
  const [leaders, stage] = [leadersOf(tournament), stageOf(tournament)];
  if (!leaders.length || stage === "closed") return null;
  if (stage === "podium") {
    return (
      <>
        <Confetti />
        <Podium entrants={leaders} />
      </>
    );
  }
  return (
    <>
      <Ranks entrants={leaders} me={part.entrant?.playerId} />
      <p class="caption">{words.toTheFinal}</p>
    </>
  );
}

function GettingReady(props: Within & Pick<Props, "requests" | "onLearn">): JSX.Element {
  const { tournament, part, requests, onLearn } = props;
  const { settings, entrantCount, expectedSeconds } = tournament;
  const game = gameNameOf(settings?.game);
  const pick = async (face: number): Promise<void> => {
    if (await requests.enter(face)) pickedFace.set(face);
  };
  const facts = [
    t.games[game],
    words.players(entrantCount),
    words.length(Math.round(expectedSeconds / 60)),
  ];
  return (
    <>
      <p id="rule">{words.rules[game]}</p>
      <Action
        name="learn"
        label={t.start.learn}
        hint={t.start.learnHint}
        primary={hasPlayed.value === "no"}
        onPress={onLearn}
      />
      <FacePicker own={part.entrant?.face} onPick={pick} />
      <p class="caption">
        <b>{facts.join(" · ")}</b>
        <span>{`${words.format(settings?.rounds ?? 0)} ${words.own.keepOpen}`}</span>
      </p>
    </>
  );
}
