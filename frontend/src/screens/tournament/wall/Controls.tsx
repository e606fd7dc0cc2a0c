/** The organiser's buttons, along the foot of the wall. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game } from "../../../generated/spoons/game/v1/table_pb";
import type { Tournament } from "../../../generated/spoons/game/v1/tournament_pb";
import { format } from "../../../language";
import figures from "../../../language/figures.json";
import { t } from "../../../language/screens";
import { words } from "../../../language/tournament";
import { GAME_OF, type GameName, gameNameOf } from "../../../match/games";
import type { Requests } from "../../../match/tournament/requests";
import { isFinalNext, isOn, stageOf } from "../../../match/tournament/stages";
import { times } from "../../../platform/lists";
import { unlockSound } from "../../../platform/sounds";
import { Choice } from "../../../widgets/Choice";
import { Action } from "../Action";
import type { Question } from "./HostPanel";

interface Props {
  tournament?: Tournament;
  requests: Requests;
  code: string;
  onAsk(question: Question): void;
}

export function Controls({ tournament, requests, code, onAsk }: Props): JSX.Element {
  if (!tournament || !isOn(tournament)) return <Afterwards {...{ tournament, requests, code }} />;
  const [stage, { held }] = [stageOf(tournament), tournament];
  const isBetween = stage === "standings";
  return (
    <>
      <Action name="host" label={words.wall.host} onPress={() => onAsk({ about: "menu" })} />
      {stage === "lobby" && <Setup {...{ tournament, requests }} />}
      {(stage === "round" || isBetween) && (
        <>
          <Action
            name="hold"
            label={held ? (isBetween ? words.wall.goOn : words.wall.dontHold) : words.wall.hold}
            primary={held}
            onPress={() => requests.direct({ case: "hold", value: !held })}
          />
          {!isFinalNext(tournament) && (
            <Action
              name="go-to-final"
              label={words.wall.toFinal}
              onPress={() => onAsk({ about: "final" })}
            />
          )}
        </>
      )}
    </>
  );
}

function Setup({
  tournament,
  requests,
}: {
  tournament: Tournament;
  requests: Requests;
}): JSX.Element {
  // What is on its way to the server.
  const [chosen, setChosen] = useState<{ rounds?: number; game?: Game }>({});
  const { rounds = 1, game } = { ...tournament.settings, ...chosen };
  const choose = async (change: typeof chosen): Promise<void> => {
    setChosen({ ...chosen, ...change });
    await requests.direct({ case: "settings", value: change });
    if (!requests.unanswered.value) setChosen({});
  };
  const start = (): void => {
    unlockSound();
    void requests.direct({ case: "start", value: true });
  };
  const isAnyoneHere = tournament.entrants.some((one) => !one.away);
  return (
    <>
      <Choice
        name="rounds"
        label={words.wall.rounds}
        value={`${rounds}`}
        options={times(figures.tournament.mostRounds, (at) => [`${at + 1}`, format.number(at + 1)])}
        onChoose={(value) => choose({ rounds: Number(value) })}
      />
      <Choice
        name="game"
        label={t.party.game}
        value={gameNameOf(game)}
        options={Object.entries(t.games)}
        onChoose={(value) => choose({ game: GAME_OF[value as GameName] })}
      />
      <p aria-live="polite">
        <b id="length">{words.length(Math.round(tournament.expectedSeconds / 60))}</b>
        <small>{words.wall.playToo}</small>
      </p>
      <Action
        name="start"
        label={words.wall.start}
        hint={isAnyoneHere ? undefined : words.wall.needsSomeone}
        primary
        disabled={!isAnyoneHere}
        onPress={start}
      />
    </>
  );
}

function Afterwards({ tournament, requests, code }: Omit<Props, "onAsk">): JSX.Element {
  return (
    <>
      {stageOf(tournament) === "podium" && (
        <a
          class="button"
          data-action="standings"
          href={`#/club/${code}/standings/${tournament?.id}`}
        >
          {words.board.standings}
        </a>
      )}
      <Action
        name="new-tournament"
        label={words.wall.fresh}
        primary={!tournament}
        onPress={() => requests.create(false)}
      />
      {tournament && (
        <Action
          name="again"
          label={words.wall.again}
          hint={words.wall.againHint}
          primary
          onPress={() => requests.create(true)}
        />
      )}
    </>
  );
}
