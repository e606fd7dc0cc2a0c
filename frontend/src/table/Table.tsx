import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../art/Icon";
import { t } from "../language/screens";
import { gameNameOf } from "../match/games";
import type { Seating } from "../match/seating";
import { isDuel, shownPhase, type TableState } from "../match/table-state";
import { useTimeLeft } from "../platform/hooks";
import { whenPainted } from "../platform/rendering/paint-first";
import { sound } from "../platform/settings";
import { playCue, unlockSound } from "../platform/sounds";
import { Heading } from "../widgets/Heading";
import { cueOf } from "./effects/cues";
import { showFlight } from "./effects/flights";
import { Hand } from "./hand/Hand";
import { useKeys } from "./input";
import { Middle } from "./Middle";
import { Ring } from "./ring/Ring";
import { Seat } from "./seat/Seat";
import { announcement, spokenHand } from "./speech";
import "./lengths.css";
import "./table.css";

interface Props {
  seating: Seating;
  state: TableState;
  title: string;
  bar: ComponentChildren;
  status: ComponentChildren;
  /** Lies over the table, which takes no input meanwhile. */
  overlay?: ComponentChildren;
  /** The stream is down, so the match is paused or soon will be. */
  cutOff?: boolean;
}

export function Table({ seating, state, title, bar, status, overlay, cutOff }: Props): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const voice = useRef<HTMLParagraphElement>(null);
  const barred = useTimeLeft(state.barredUntil) > 0;
  const { table } = state;

  // A new node each time, so that the same words twice running are still spoken.
  const say = (words?: string): unknown => words && voice.current?.replaceChildren(words);
  useLayoutEffect(() => {
    say(spokenHand(state));
    return seating.happenings.listen((happening) => {
      const now = seating.state.value;
      if (!now || !root.current) return;
      showFlight(happening, now, root.current);
      whenPainted(() => {
        const cue = cueOf(happening, now);
        if (cue) playCue(cue);
        say(announcement(happening, now));
      });
    });
  }, [seating]);

  const passKeys = state.slots.map((_, slot) => [slot + 1, () => seating.pass(slot)]);
  const keys = { space: () => seating.grab(), h: () => say(spokenHand(state)) };
  useKeys(overlay ? {} : { ...keys, ...Object.fromEntries(passKeys) }, { overButtons: true });

  const isCrowd = table.seats.length > 4;
  const middle = <Middle {...{ seating, state, barred }} />;
  return (
    <main
      id="table"
      ref={root}
      class="felt table"
      data-match-id={table.matchId}
      data-game={gameNameOf(table.game)}
      data-deal={table.deal}
      data-duel={isDuel(table) || undefined}
      data-phase={cutOff ? "paused" : shownPhase(state)}
      onContextMenu={(event) => overlay || event.preventDefault()}
    >
      <Heading text={title} unseen />
      <div class="flights" />
      <div class="bar">
        {bar}
        <SoundButton />
      </div>
      <div
        class={isCrowd ? "cloth crowd" : "cloth"}
        data-seats={table.seats.length}
        data-watching={table.viewer === undefined || undefined}
        inert={Boolean(overlay)}
      >
        {table.seats.map(
          (_, seat) =>
            (!isCrowd || seat === (table.viewer ?? 0)) && (
              <Seat key={seat} table={table} seat={seat} />
            ),
        )}
        {isCrowd ? <Ring table={table}>{middle}</Ring> : middle}
        <div class="status">{status}</div>
        {table.viewer !== undefined && <Hand {...{ seating, state }} covered={Boolean(cutOff)} />}
      </div>
      {overlay && <div class="overlay">{overlay}</div>}
      <p ref={voice} id="voice" class="unseen" aria-live="assertive" aria-atomic="true" />
    </main>
  );
}

function SoundButton(): JSX.Element {
  const on = sound.value === "on";
  const toggle = (): void => {
    sound.value = on ? "off" : "on";
    unlockSound();
  };
  return (
    <button
      type="button"
      class="round"
      aria-label={t.table.sound}
      aria-pressed={on}
      onClick={toggle}
    >
      <Icon name={on ? "sound" : "muted"} />
    </button>
  );
}
