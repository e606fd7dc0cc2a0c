import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import { switchTo } from "../../identity/players";
import { token } from "../../identity/token";
import { readTransferCode } from "../../identity/transfer-code";
import { nameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { lastTable } from "../../match/party/last-table";
import { askAboutToday } from "../../match/today";
import { listUnfinished } from "../../match/unfinished";
import { hasPlayed } from "../../platform/settings";
import { friends } from "../../players/friends";
import { Refusal, useAttempt } from "../../widgets/attempt";
import { Confirm } from "../../widgets/Confirm";
import { OwnCode } from "./OwnCode";

interface Switch {
  /** The token that it would replace. The question lapses if another tab does so first. */
  from: string;
  to: string;
  names: [from: string, to: string];
}

/** Whether the present player is known to have done nothing at all. */
async function isUntouched(me: Me): Promise<boolean> {
  if (me.matches_played || me.clubs.length || !me.name_generated || lastTable.code()) return false;
  const [today, ...lists] = await Promise.all([askAboutToday(), listUnfinished(), friends()]);
  const hasDaily = today.attempt !== Attempt.AVAILABLE || today.yesterdaysMatchId;
  return !hasDaily && lists.every((list) => !list.length);
}

export function Transfer(): JSX.Element {
  const own = token();
  const [typed, setTyped] = useState("");
  const [asked, ask] = useState<Switch>();
  const { run, busy, outcome } = useAttempt();

  const become = async ({ to, names }: Switch): Promise<string> => {
    switchTo(to);
    hasPlayed.value = "yes";
    ask(undefined);
    setTyped("");
    return t.settings.switched(names[1]);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    run(async () => {
      const read = readTransferCode(typed);
      if ("fault" in read) throw new Refusal(t.settings.codeFaults[read.fault]);
      const [mine, theirs] = await Promise.all([scores.me(own), scores.me(read.token)]);
      if (theirs.deleted) throw new Refusal(t.settings.codeFaults.deleted);
      const wanted: Switch = { from: own, to: read.token, names: [nameOf(mine), nameOf(theirs)] };
      if (read.token === own || (await isUntouched(mine).catch(() => false))) return become(wanted);
      ask(wanted);
      return "";
    });
  };

  return (
    <form id="transfer" class="box stack" onSubmit={submit}>
      <h2>{t.settings.transfer}</h2>
      <p class="quiet">{t.settings.transferHint}</p>
      <OwnCode />
      <label for="code">{t.settings.enter}</label>
      <input
        id="code"
        name="code"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      {asked?.from === own ? (
        <Confirm
          question={t.settings.replace(...asked.names)}
          yes={t.players.switch}
          busy={busy}
          onYes={() => run(() => become(asked))}
          onNo={() => ask(undefined)}
        />
      ) : (
        <button type="submit" class="button">
          {t.settings.use}
        </button>
      )}
      {outcome}
    </form>
  );
}
