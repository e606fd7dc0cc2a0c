/** The controls that start a match, on the first screen and after a match. */

import type { JSX } from "preact";
import { Icon, type IconName } from "../art/Icon";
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
        <WhoPlays {...{ player, disabled }} />
      )}
    </>
  );
}

interface WhoProps extends Pick<DailyProps, "player" | "disabled"> {
  action?: string;
}

/** Goes below the Daily's button, so that nobody on a shared device spends another's ranked try. */
export function WhoPlays({ player = "…", disabled, action }: WhoProps): JSX.Element {
  return (
    <p class="under-daily">
      <a data-action={action} href="#/players" inert={disabled}>
        <span id="whose-daily">{t.players.playingAs(player)}</span>
        <span class="link" data-action="not-me">
          {t.players.notYou}
        </span>
      </a>
    </p>
  );
}

export function DailyResultLink({ today }: { today: Today }): JSX.Element {
  return (
    <a class="button" data-action="daily-result" href={`#/match/${today.matchId}`}>
      {t.start.result}
      <small>{t.start.resultHint}</small>
    </a>
  );
}

/** Until the server has said whether the ranked try is spent, it promises neither. */
export function DailyStarter(props: Omit<DailyProps, "player">): JSX.Element {
  const { today, again, primary, disabled } = props;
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
}

export function NewGameButton({ primary, disabled, game = "spoons" }: NewGameProps): JSX.Element {
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      data-action="new-game"
      disabled={disabled || starting.value === "waiting"}
      onClick={() => startPractice(speed.value, game)}
    >
      {t.start.newGame}
      <small>{titled(game, t.start.practice)}</small>
    </button>
  );
}

export function SpeedChoice(): JSX.Element {
  return (
    <Choice
      name="speed"
      label={t.start.speed}
      value={speed.value}
      options={Object.entries(t.speeds)}
      onChoose={(value) => {
        speed.value = value as SpeedName;
      }}
    />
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

interface NewTableProps {
  label: string;
  /** With one, it is a tile and not a button. */
  icon?: IconName;
}

export function NewTableButton({ label, icon }: NewTableProps): JSX.Element {
  const busy = starting.value === "waiting";
  return (
    <button
      type="button"
      class={icon ? undefined : "button"}
      data-action="new-table"
      disabled={busy}
      onClick={() => startTable()}
    >
      {icon && <Icon name={icon} />}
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

export function NextDaily({ today }: { today: Today }): JSX.Element {
  const left = useTimeLeft(today.nextOnPageClock);
  const clock = new Date(Math.min(left, 86_399_000)).toISOString().slice(11, 19);
  return <span id="next-daily">{t.start.next(clock, format.localTime(today.nextAt))}</span>;
}
