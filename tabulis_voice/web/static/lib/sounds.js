// The laptop's sounds, made on the spot. Any that could pass for a voice is announced first, so that hearing skips it.

import { announce, listen, send } from "./connection.js";

const ECHO_S = 0.15;
const REPLAY_SLICE_S = 0.25;
const RESUME_WITHIN_MS = 1000;

// A note is [start in seconds, length in seconds, from Hz, to Hz].
export const SOUNDS = {
  buzzer: { wave: "sawtooth", volume: 0.22, notes: [[0, 0.45, 140, 120], [0, 0.45, 147, 126]] },
  squeak: { wave: "triangle", volume: 0.35, notes: [[0, 0.14, 900, 2100], [0.16, 0.18, 2200, 1100]] },
  time_up: { wave: "square", volume: 0.1, notes: [[0, 0.18, 660], [0.2, 0.18, 520], [0.4, 0.4, 390]] },
  fanfare: { wave: "triangle", volume: 0.3, notes: [[0, 0.15, 523], [0.15, 0.15, 659], [0.3, 0.15, 784], [0.45, 0.6, 1047]] },
  correct: { wave: "sine", volume: 0.14, notes: [[0, 0.06, 1047], [0.06, 0.09, 1568]] },
  scored: { wave: "sine", volume: 0.2, notes: [[0, 0.05, 1047], [0.05, 0.05, 1568], [0.1, 0.08, 2093]] },
  count: { wave: "sine", volume: 0.2, notes: [[0, 0.09, 880]] },
  go: { wave: "sine", volume: 0.2, notes: [[0, 0.15, 1319]] },
  last_words: { wave: "sine", volume: 0.14, notes: [[0, 0.04, 2349], [0.07, 0.04, 1976]] },
  chime: { wave: "sine", volume: 0.1, notes: [[0, 0.13, 1760]] },
  tick: { wave: "sine", volume: 0.1, notes: [[0, 0.035, 1320]] },
};

let context;
let playback;

const audio = () => (context ??= new AudioContext());

export const isOn = (setting) => localStorage.getItem(setting) !== "off";

export function switchSetting(setting, on) {
  localStorage.setItem(setting, on ? "on" : "off");
  announce("settings", {});
}

/** Puts a sound on any audio context, from now. */
export function schedule(on, name) {
  const { wave, volume, notes } = SOUNDS[name];
  for (const [at, length, fromHz, toHz = fromHz] of notes) {
    const start = on.currentTime + at;
    const tone = new OscillatorNode(on, { type: wave });
    const envelope = new GainNode(on, { gain: 0 });
    tone.frequency.setValueAtTime(fromHz, start).linearRampToValueAtTime(toHz, start + length);
    envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.008);
    envelope.gain.setValueAtTime(volume, start + length * 0.6).linearRampToValueAtTime(0, start + length);
    tone.connect(envelope).connect(on.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

/** Whether sound can be made now. Safari refuses without a recent gesture, and then `resume` never settles. */
async function isAudible() {
  if (audio().state !== "running") await Promise.race([audio().resume(), new Promise((resolve) => setTimeout(resolve, RESUME_WITHIN_MS))]);
  const running = audio().state === "running";
  announce("sound_blocked", !running);
  return running;
}

export async function play(wanted) {
  const name = wanted in SOUNDS ? wanted : "buzzer";
  if (!isOn("sound") || (name === "chime" && !isOn("chime")) || !(await isAudible())) return;
  const { wave, notes } = SOUNDS[name];
  // A short pure tone is taken neither for speech nor for a whistle, and going deaf for each one would lose words.
  if (wave !== "sine") send("own_sound", { seconds: Math.max(...notes.map(([at, length]) => at + length)) + ECHO_S });
  schedule(audio(), name);
}

export async function loadRecording(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(await response.text());
  return audio().decodeAudioData(await response.arrayBuffer());
}

export function stopRecording() {
  playback?.stop();
  playback = undefined;
}

/** Recordings are asked for, so they play even when the game's sounds are muted. */
export function playRecording(buffer) {
  stopRecording();
  audio().resume();
  playback = new AudioBufferSourceNode(audio(), { buffer });
  playback.connect(audio().destination);
  playback.start();
  return playback;
}

async function replay(flag) {
  try {
    const clip = await loadRecording(`/api/clip/${flag}`);
    if (!(await isAudible())) return;
    // A slice at a time, so that hearing is back at once if play resumes before the clip is over.
    const announceSlice = () => send("own_sound", { seconds: REPLAY_SLICE_S + ECHO_S });
    announceSlice();
    const slices = setInterval(announceSlice, REPLAY_SLICE_S * 1000);
    const stop = () => clearInterval(slices);
    playRecording(clip).onended = stop;
    setTimeout(stop, clip.duration * 1000); // A clip that the browser interrupts never ends.
  } catch (error) {
    announce("refused", error.message);
  }
}

export function listenForSounds() {
  listen("sound", play);
  listen("replay", replay);
  // Sounds come on the server's word, which is no gesture. Each press wakes the sound while it may.
  if (location.pathname !== "/") return;
  const wake = () => audio().resume().then(() => announce("sound_blocked", false));
  for (const gesture of ["click", "keydown"]) window.addEventListener(gesture, wake, true);
}
