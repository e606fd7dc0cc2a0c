/** The controls that start a match, on the first screen and after a match. */

import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../art/Icon";
import { Attempt } from "../generated/spoons/game/v1/game_pb";
import { format, t } from "../language";
import { type GameName, titled } from "../match/games";
import { startDaily, starting, startPastDaily, startPractice, startTable } from "../match/starting";
import type { Today } from "../match/today";
import { useTimeLeft } from "../platform/hooks";
import { type SpeedName, speed } from "../platform/settings";
import { Choice } from "./Choice";

interface Props {
  primary: boolean;
  disabled?: boolean;
}

interface DailyProps extends Props {
  today?: Today;
  /** The name of whoever is playing, once it is known. */
  player: string | undefined;
  /** The past day that "again" means, on that day's result. */
  again?: string;
}

/** On a shared device, the name below it keeps one player from spending another's ranked try. */
export function DailyButton(props: DailyProps): JSX.Element {
  const { today, player, disabled } = props;
  return (
    <>
      <DailyStarter {...props} />
      {today?.attempt === Attempt.SPENT ? (
        <p class="under-daily">
          <NextDaily today={today} />
        </p>
      ) : (
        <WhoseDaily {...{ player, disabled }} />
      )}
    </>
  );
}

export function WhoseDaily(props: Pick<DailyProps, "player" | "disabled">): JSX.Element {
  return (
    <p class="under-daily">
      <span id="whose-daily">{t.players.playingAs(props.player ?? "…")}</span>
      <a class="link" data-action="not-me" href="#/players" inert={props.disabled}>
        {t.players.notYou}
      </a>
    </p>
  );
}

/** Until the server has said whether the ranked try is spent, it promises neither. */
function DailyStarter({ today, again, primary, disabled }: DailyProps): JSX.Element {
  if (again && today?.attempt === Attempt.SPENT)
    return <PastDailyButton day={again} action="daily" disabled={disabled} />;
  const words: Partial<Record<Attempt, string[]>> = {
    [Attempt.AVAILABLE]: [t.start.playDaily, t.start.oneTry],
    [Attempt.IN_PLAY]: [t.start.resumeDaily, t.start.oneTry],
    [Attempt.SPENT]: [t.start.replayDaily, t.start.unranked],
  };
  const [label, hint] = (today && words[today.attempt]) ?? [t.start.daily, t.start.sameForAll];
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      data-action="daily"
      disabled={disabled || starting.value === "waiting"}
      onClick={startDaily}
    >
      {label}
      <small>{hint}</small>
    </button>
  );
}

interface PastProps {
  day: string;
  action: string;
  disabled?: boolean;
}

export function PastDailyButton({ day, action, disabled }: PastProps): JSX.Element {
  return (
    <button
      type="button"
      class="button"
      data-action={action}
      disabled={disabled || starting.value === "waiting"}
      onClick={() => startPastDaily(day)}
    >
      {t.start.dayAgain(format.day(day, "short"))}
      <small>{t.start.unranked}</small>
    </button>
  );
}

interface NewGameProps extends Props {
  game?: GameName;
  /** Another way to start, which the speed also holds for. */
  children?: ComponentChildren;
}

export function NewGameRow({
  primary,
  disabled,
  game = "spoons",
  children,
}: NewGameProps): JSX.Element {
  const busy = starting.value === "waiting";
  const chosen = speed.value;
  return (
    <div class="row">
      <button
        type="button"
        class={primary ? "button primary" : "button"}
        data-action="new-game"
        disabled={disabled || busy}
        onClick={() => startPractice(speed.value, game)}
      >
        {t.start.newGame}
        <small>{titled(game, t.start.practice)}</small>
      </button>
      {children}
      <Choice
        name="speed"
        label={t.start.speed}
        value={chosen}
        options={Object.entries(t.speeds)}
        disabled={disabled}
        onChoose={(value) => {
          speed.value = value as SpeedName;
        }}
      />
    </div>
  );
}

export function PigButton(): JSX.Element {
  return (
    <button
      type="button"
      class="button"
      data-action="new-pig"
      aria-label={t.start.playPig}
      title={t.start.playPig}
      disabled={starting.value === "waiting"}
      onClick={() => startPractice(speed.value, "pig")}
    >
      <Icon name="pig" />
      <span translate={false}>{t.games.pig}</span>
    </button>
  );
}

export function NewTableButton({ label, minor }: { label: string; minor?: boolean }): JSX.Element {
  const busy = starting.value === "waiting";
  return (
    <button
      type="button"
      class={minor ? "button minor" : "button"}
      data-action="new-table"
      disabled={busy}
      onClick={() => startTable()}
    >
      {label}
    </button>
  );
}

export function StartFault(): JSX.Element | null {
  const state = starting.value;
  if (state === "idle" || state === "waiting") return null;
  return (
    <p class="notice" role="alert">
      {state === "portal" ? t.failures.portal : t.start.faults[state]}
    </p>
  );
}

function NextDaily({ today }: { today: Today }): JSX.Element {
  const left = useTimeLeft(today.nextOnPageClock);
  const clock = new Date(Math.min(left, 86_399_000)).toISOString().slice(11, 19);
  return <span id="next-daily">{t.start.next(clock, format.localTime(today.nextAt))}</span>;
}
