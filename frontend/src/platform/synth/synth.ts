/** Plays cues through Web Audio, so that there is no recording to download. */

import { CUES, type Cue, type CueName } from "./cues";
import type { Voice } from "./instruments";

/** An exponential fade never reaches nothing. */
const SILENT = 0.0005;
const SHARPEST_ATTACK = 0.002;

let noise: AudioBuffer | undefined;

export function play(context: AudioContext, name: CueName): void {
  const { voices, buzz }: Cue = CUES[name];
  if (buzz) navigator.vibrate?.(buzz);
  // A suspended context would save the sounds up, and play them all when it woke.
  if (context.state !== "running") return;
  const now = context.currentTime;
  for (const voice of voices.flat()) sound(context, voice, now + voice.at);
}

function sound(context: AudioContext, voice: Voice, start: number): void {
  const { wave, hertz, volume, attack = SHARPEST_ATTACK, hold, length, brightness } = voice;
  const [from, to] = hertz;
  const swell = (level: AudioParam, low: number, high: number): void => {
    level.setValueAtTime(low, start).linearRampToValueAtTime(high, start + attack);
    if (hold) level.linearRampToValueAtTime(high * 0.8, start + hold);
    level.exponentialRampToValueAtTime(low, start + length);
  };

  const source = wave === "noise" ? hiss(context) : new OscillatorNode(context, { type: wave });
  const pitched =
    source instanceof OscillatorNode
      ? source
      : source.connect(new BiquadFilterNode(context, { type: "bandpass" }));
  const { frequency } = pitched as OscillatorNode | BiquadFilterNode;
  frequency.setValueAtTime(from, start);
  if (to) frequency.exponentialRampToValueAtTime(to, start + length);

  const bell = brightness ? new BiquadFilterNode(context) : undefined;
  if (bell && brightness) swell(bell.frequency, from, from * brightness);
  const envelope = new GainNode(context, { gain: 0 });
  swell(envelope.gain, SILENT, volume);
  (bell ? pitched.connect(bell) : pitched).connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

function hiss(context: AudioContext): AudioBufferSourceNode {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate / 4, context.sampleRate);
    const samples = noise.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  }
  return new AudioBufferSourceNode(context, { buffer: noise, loop: true });
}
