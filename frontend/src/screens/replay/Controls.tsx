/** A replay's clock, and the controls that move it. */

import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Icon } from "../../art/Icon";
import { format } from "../../language";
import { t } from "../../language/screens";
import { useWakeLock } from "../../platform/wake-lock";
import { useKeys } from "../../table/input";

const TICK_MS = 50;
const STEP_MS = 250;
const FASTEST = 8;

interface Playback {
  ms: number;
  lengthMs: number;
  atEnd: boolean;
  playing: boolean;
  rate: number;
  seek(ms: number): void;
  toggle(): void;
  hurry(): void;
}

export function usePlayback(lengthMs: number): Playback {
  const [ms, setMs] = useState(0);
  const [paused, setPaused] = useState(false);
  const [rate, setRate] = useState(1);
  const atEnd = ms >= lengthMs;
  const playing = !paused && !atEnd;
  useWakeLock(playing);
  useLayoutEffect(() => {
    if (!playing) return;
    let last = performance.now();
    const timer = setInterval(() => {
      const passed = document.hidden ? 0 : performance.now() - last;
      last = performance.now();
      setMs((before) => Math.min(lengthMs, before + passed * rate));
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [playing, rate]);
  const toggle = (): void => {
    if (atEnd) setMs(0);
    setPaused(playing);
  };
  const hurry = (): void => setRate(rate < FASTEST ? rate * 2 : 1);
  return { ms, lengthMs, atEnd, playing, rate, seek: setMs, toggle, hurry };
}

export function Controls({
  playback,
  marks,
}: {
  playback: Playback;
  marks: JSX.Element;
}): JSX.Element {
  const { ms, lengthMs, atEnd, playing, rate, seek, toggle, hurry } = playback;
  useKeys({ space: toggle, p: toggle });
  const most = Math.ceil(lengthMs / STEP_MS) * STEP_MS;
  const clock = format.clock(ms);
  return (
    <div class="playback pinned">
      <button
        type="button"
        class="round primary"
        data-action={playing ? "pause" : "play"}
        aria-label={playing ? t.table.pause : t.replay.play}
        onClick={toggle}
      >
        <Icon name={playing ? "pause" : "play"} />
      </button>
      <span class="slider">
        {marks}
        <input
          type="range"
          name="time"
          max={most}
          step={STEP_MS}
          value={atEnd ? most : ms}
          aria-label={t.replay.time}
          aria-valuetext={clock}
          onInput={(event) => seek(Math.min(lengthMs, event.currentTarget.valueAsNumber))}
        />
      </span>
      <span aria-hidden="true">{clock}</span>
      <button type="button" class="button" data-action="rate" onClick={hurry}>
        <span class="unseen">{t.replay.rate}</span>
        {`${rate}×`}
      </button>
    </div>
  );
}
