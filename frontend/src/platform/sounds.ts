/** The switch for sound and vibration. What makes them is fetched after the first press. */

import { sound } from "./settings";
import type { CueName } from "./synth/cues";

let context: AudioContext | undefined;
let synth: typeof import("./synth/synth") | undefined;

/** Browsers let sound start only from a press, so call this from one. */
export function unlockSound(): void {
  if (sound.value === "off" || !("AudioContext" in window)) return;
  if (synth && context?.state === "running") return;
  // On iOS, any other kind of session would stop the player's music.
  const { audioSession } = navigator as { audioSession?: { type: string } };
  if (audioSession) audioSession.type = "ambient";
  context ??= new AudioContext();
  context.resume().catch(() => {});
  import("./synth/synth").then(
    (loaded) => {
      synth = loaded;
    },
    () => {},
  );
}

export function playCue(name: CueName): void {
  if (sound.value === "on" && context) synth?.play(context, name);
}
