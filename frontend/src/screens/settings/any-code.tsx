/** Acts on whatever is typed in a field for a code: a table's, a club's, a transfer code or a link. */

import type { ComponentProps, JSX } from "preact";
import { useState } from "preact/hooks";
import { scores } from "../../api/scores";
import type { Me } from "../../api/shapes";
import { Attempt } from "../../generated/spoons/game/v1/game_pb";
import { kindOfCode } from "../../identity/codes";
import { switchTo } from "../../identity/players";
import { token } from "../../identity/token";
import { readTransferCode } from "../../identity/transfer-code";
import { familiarNameOf } from "../../language/player-names";
import { t } from "../../language/screens";
import { lastTable } from "../../match/party/last-table";
import { askAboutToday } from "../../match/today";
import { listUnfinished } from "../../match/unfinished";
import { readAddress } from "../../platform/address";
import { go } from "../../platform/router";
import { hasPlayed } from "../../platform/settings";
import { friends } from "../../players/friends";
import { Refusal, useAttempt } from "../../widgets/attempt";
import { Confirm } from "../../widgets/Confirm";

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

interface Options {
  /** What to take it for when its length fits no kind. */
  expected: "table" | "transfer";
  /** A code that has just been refused, and the way to try it again. */
  tried?: string;
  onRetry?(): void;
}

interface CodeField {
  /** For the input. */
  field: ComponentProps<"input">;
  submit(event: Event): void;
  /** Takes the place of the form's button, while a change of player waits for an answer. */
  question: JSX.Element | undefined;
  outcome: JSX.Element;
}

export function useAnyCode({ expected, tried = "", onRetry }: Options): CodeField {
  const own = token();
  const [typed, setTyped] = useState(tried);
  const [asked, ask] = useState<Switch>();
  const { run, busy, outcome } = useAttempt();

  const become = async ({ to, names }: Switch): Promise<string> => {
    switchTo(to);
    hasPlayed.value = "yes";
    ask(undefined);
    setTyped("");
    // A table's screen starts afresh for another player, and the first screen says who that is.
    if (expected === "table") go("", { replace: true });
    return t.settings.switched(names[1]);
  };
  const transfer = async (): Promise<string> => {
    const read = readTransferCode(typed);
    if ("fault" in read) throw new Refusal(t.settings.codeFaults[read.fault]);
    const [mine, theirs] = await Promise.all([scores.me(own), scores.me(read.token)]);
    if (theirs.deleted) throw new Refusal(t.settings.codeFaults.deleted);
    const names: Switch["names"] = [familiarNameOf(mine), familiarNameOf(theirs)];
    const wanted = { from: own, to: read.token, names };
    if (read.token === own || (await isUntouched(mine).catch(() => false))) return become(wanted);
    ask(wanted);
    return "";
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const link = readAddress(typed).parts;
    const [screen, code = ""] = link.length ? link : [kindOfCode(typed) ?? expected, typed];
    const isWayIn = screen === "table" || screen === "club";
    const parts = isWayIn ? [screen, code] : link;
    if (screen === "transfer") run(transfer);
    else if (isWayIn && code === tried && onRetry) onRetry();
    else go(parts.map(encodeURIComponent).join("/"), { replace: true });
  };
  const field: CodeField["field"] = {
    name: "code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
    enterKeyHint: "go",
    value: typed,
    onInput: (event) => setTyped(event.currentTarget.value),
  };
  const question =
    asked?.from === own ? (
      <Confirm
        question={t.settings.replace(...asked.names)}
        yes={t.players.switch}
        busy={busy}
        onYes={() => run(() => become(asked))}
        onNo={() => ask(undefined)}
      />
    ) : undefined;
  return { field, submit, question, outcome };
}
