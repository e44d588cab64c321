/** Quiet sounds, synthesised so that there is nothing to download. */

import { afterPaint } from "../after-paint";

type Sound = "move" | "deal" | "run" | "win" | "refusal";

let output: { context: AudioContext; noise: AudioBuffer } | undefined;

function open(): NonNullable<typeof output> {
  const context = new AudioContext();
  const noise = context.createBuffer(1, context.sampleRate / 10, context.sampleRate);
  const samples = noise.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return { context, noise };
}

function fadeOut(context: AudioContext, start: number, length: number, volume: number): GainNode {
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(volume, start + 0.004);
  envelope.gain.exponentialRampToValueAtTime(0.0001, start + length);
  envelope.connect(context.destination);
  return envelope;
}

function synthesise(sound: Sound): void {
  output ??= open();
  const { context, noise } = output;
  if (context.state !== "running") context.resume().catch(() => {});
  const snap = (delay: number, volume: number) => {
    const start = context.currentTime + delay;
    const source = new AudioBufferSourceNode(context, { buffer: noise });
    const frequency = 1300 + Math.random() * 500;
    source
      .connect(new BiquadFilterNode(context, { type: "bandpass", frequency }))
      .connect(fadeOut(context, start, 0.08, volume));
    source.start(start);
  };
  const chime = (delay: number, notes: number[], length: number) => {
    for (const [index, frequency] of notes.entries()) {
      const start = context.currentTime + delay + index * 0.09;
      const source = new OscillatorNode(context, { type: "triangle", frequency });
      source.connect(fadeOut(context, start, length, 0.08));
      source.start(start);
      source.stop(start + length);
    }
  };
  if (sound === "move") snap(0.04, 0.3);
  if (sound === "deal") for (let card = 0; card < 10; card++) snap(card * 0.034, 0.16);
  if (sound === "run") chime(0.2, [523, 659, 784], 0.5);
  if (sound === "win") chime(0.3, [523, 659, 784, 1047, 784, 1047, 1319], 0.9);
  if (sound === "refusal") chime(0, [196, 165], 0.16);
}

/** Starts the browser's audio service in the background: the first sound would block on it. */
export function prepareSound(): void {
  new Audio().setSinkId?.("default").catch(() => {});
}

export function playSound(sound: Sound): void {
  // Browsers block audio until the first gesture, and would then play all earlier sounds at once.
  if (navigator.userActivation?.hasBeenActive === false || document.hidden) return;
  // After the paint: opening the audio device must not hold up the card.
  afterPaint(() => synthesise(sound));
}
