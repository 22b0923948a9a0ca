// Quiet sounds, made on the spot.

import { state } from "./state.js";

const LOUDNESS = 0.12;
const TUNES = { turn: [659, 880], safe: [523, 659, 784, 1047], fool: [392, 370, 349, 262] };

/** @type {AudioContext | null} */
let audio = null;
/** @type {AudioBuffer} */
let noise;

// A browser lets a page make sound only after a touch.
export function allowSound() {
  if (!state.settings.sound || !("AudioContext" in window)) return;
  if (!audio) {
    audio = new AudioContext();
    noise = audio.createBuffer(1, audio.sampleRate / 2, audio.sampleRate);
    noise.copyToChannel(
      Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  audio.resume();
}

/** @param {"deal" | "play" | "take" | "sweep" | keyof typeof TUNES} name */
export function sound(name) {
  if (audio?.state !== "running" || !state.settings.sound) return;
  if (name === "play") {
    rustle(audio, 0, 0.07, 1800);
    tone(audio, 0, 0.06, 150);
  } else if (name === "deal") {
    for (let card = 0; card < 5; card++) rustle(audio, card * 0.06, 0.05, 3200);
  } else if (name === "take" || name === "sweep") {
    rustle(audio, 0, 0.3, name === "take" ? 700 : 1400);
  } else {
    for (const [step, pitch] of TUNES[name].entries()) tone(audio, step * 0.13, 0.35, pitch);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} after
 * @param {number} lasts
 * @param {number} frequency
 */
function rustle(context, after, lasts, frequency) {
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  const filter = new BiquadFilterNode(context, { type: "bandpass", frequency });
  fade(source, source.connect(filter), after, lasts, 2);
}

/**
 * @param {AudioContext} context
 * @param {number} after
 * @param {number} lasts
 * @param {number} frequency
 */
function tone(context, after, lasts, frequency) {
  const source = new OscillatorNode(context, { type: "triangle", frequency });
  fade(source, source, after, lasts, 1);
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {AudioNode} output
 * @param {number} after
 * @param {number} lasts
 * @param {number} strength
 */
function fade(source, output, after, lasts, strength) {
  const [at, volume] = [source.context.currentTime + after, new GainNode(source.context)];
  volume.gain.setValueAtTime(0, at);
  volume.gain.linearRampToValueAtTime(strength * LOUDNESS, at + 0.008);
  volume.gain.exponentialRampToValueAtTime(0.001, at + lasts);
  output.connect(volume).connect(source.context.destination);
  source.start(at);
  source.stop(at + lasts);
}
