/** What the host chooses, which everyone sees. */

import type { JSX } from "preact";
import { Ending } from "../../generated/spoons/game/v1/table_pb";
import { format } from "../../language";
import figures from "../../language/figures.json";
import { t } from "../../language/screens";
import { GAME_OF, type GameName } from "../../match/games";
import { type AtTableProps, isHost } from "../../match/party/party";
import { gameAt, peopleSeated } from "../../match/party/seats";
import { SPEED_OF, speedNameOf } from "../../match/speeds";
import { times } from "../../platform/lists";
import type { SpeedName } from "../../platform/settings";
import { Choice } from "../../widgets/Choice";
import { Failed } from "./Trouble";

export function Settings({ party, table }: AtTableProps): JSX.Element {
  const { bots = 0, lives = 0, speed, ending } = table.settings ?? {};
  const counts = (least: number, most: number): [string, string][] =>
    times(most - least + 1, (index) => [`${least + index}`, format.number(least + index)]);
  const [disabled, game] = [!isHost(table), gameAt(table)];
  const endingName = ending === Ending.FIRST_OUT ? "first-out" : "last-in";
  const spareSeats = figures.seats[game].most - Math.max(1, peopleSeated(table));
  const minutes = Math.max(1, Math.round(table.expectedSeconds / 60));
  return (
    <>
      <div class="choices">
        <Choice
          name="game"
          label={t.party.game}
          value={game}
          options={Object.entries(t.games)}
          disabled={disabled}
          onChoose={(value) => party.configure({ game: GAME_OF[value as GameName] })}
        />
        <Choice
          name="ending"
          label={t.party.ending}
          value={endingName}
          options={Object.entries(t.party.endings)}
          disabled={disabled}
          onChoose={(value) =>
            party.configure({ ending: value === "first-out" ? Ending.FIRST_OUT : Ending.LAST_IN })
          }
        />
        <Choice
          name="bots"
          label={t.party.bots}
          value={`${bots}`}
          options={counts(0, Math.max(bots, spareSeats))}
          disabled={disabled}
          onChoose={(value) => party.configure({ bots: Number(value) })}
        />
        <Choice
          name="speed"
          label={t.start.speed}
          value={speedNameOf(speed)}
          options={Object.entries(t.speeds)}
          disabled={disabled}
          onChoose={(value) => party.configure({ speed: SPEED_OF[value as SpeedName] })}
        />
        <Choice
          name="lives"
          label={t.party.lives}
          value={`${lives}`}
          options={counts(1, figures.mostLives)}
          disabled={disabled}
          onChoose={(value) => party.configure({ lives: Number(value) })}
        />
      </div>
      <Failed party={party} actions={["configure"]} />
      <p class="quiet" aria-live="polite">
        {t.party.endingHints[endingName]}{" "}
        {table.expectedSeconds > 0 && <b id="length">{t.party.length(minutes)}</b>}
      </p>
    </>
  );
}
