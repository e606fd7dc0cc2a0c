/** Short tones, made as they are needed so that there is nothing to download, and vibration. */

import { sound } from "./settings";

interface Cue {
  hertz: number[];
  seconds: number;
  volume: number;
  buzz?: number | number[];
}

const CUES = {
  pass: { hertz: [330], seconds: 0.05, volume: 0.1, buzz: 8 },
  arrive: { hertz: [520], seconds: 0.04, volume: 0.05 },
  grab: { hertz: [1320, 1760], seconds: 0.09, volume: 0.14, buzz: 30 },
  early: { hertz: [150, 120], seconds: 0.12, volume: 0.2, buzz: [40, 40, 40] },
  survived: { hertz: [660, 880], seconds: 0.12, volume: 0.12 },
  lost: { hertz: [392, 311, 233], seconds: 0.15, volume: 0.14, buzz: 120 },
  won: { hertz: [523, 659, 784, 1047], seconds: 0.14, volume: 0.14, buzz: [60, 40, 120] },
} satisfies Record<string, Cue>;

let context: AudioContext | undefined;

/** Browsers let sound start only from a press, so call this from one. */
export function unlockSound(): void {
  if (sound.value === "off" || !("AudioContext" in window)) return;
  // On iOS, any other kind of session would stop the player's music.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = "ambient";
  context ??= new AudioContext();
  context.resume().catch(() => {});
}

export function playCue(name: keyof typeof CUES): void {
  if (sound.value === "off" || !context) return;
  const cue: Cue = CUES[name];
  if (cue.buzz) navigator.vibrate?.(cue.buzz);
  // A suspended context would save the tones up, and play them all when it woke.
  if (context.state !== "running") return;
  for (const [index, frequency] of cue.hertz.entries()) {
    const start = context.currentTime + index * cue.seconds * 0.8;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const fade = new GainNode(context);
    fade.gain.setValueAtTime(cue.volume, start);
    fade.gain.exponentialRampToValueAtTime(0.001, start + cue.seconds * 1.5);
    tone.connect(fade).connect(context.destination);
    tone.start(start);
    tone.stop(start + cue.seconds * 1.5);
  }
}
