// Sounds, made on the spot with Web Audio.
import { all } from "../dom.js";
import { onUpdate, table } from "./view.js";

// Pads have no button, and leave the sounds to their screen.
const mute = all("#mute")[0] ?? document.createElement("button");
const muted = () => !mute.isConnected || mute.getAttribute("aria-pressed") === "true";
/** @type {AudioContext | undefined} */
let audio;

/** @typedef {[OscillatorType, number, number, number, number]} Tone wave, start, length, first and last pitch */

/** @type {Record<string, Tone[]>} */
const sounds = {
  deal: [["triangle", 0, 0.04, 900, 250]],
  slap: [["sine", 0, 0.2, 190, 45], ["square", 0, 0.03, 1200, 200]],
  bad: [["sawtooth", 0, 0.25, 160, 95]],
  miss: [["triangle", 0, 0.12, 300, 180]],
  win: [523, 659, 784, 1047].map((pitch, i) => ["triangle", i * 0.11, 0.35, pitch, pitch]),
};

/** @param {Tone[]} tones */
export function play(tones = []) {
  // Browsers refuse to play before the first press.
  if (muted() || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  for (const [type, delay, length, from, to] of tones) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type });
    const volume = new GainNode(audio);
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(type === "sine" ? 0.7 : 0.15, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

let heard = table().sound;
onUpdate(() => {
  const { sound } = table();
  if (sound && sound !== heard) play(sounds[sound.split(" ")[0]]);
  heard = sound;
});

// Without an address to save it at, the choice is this device's.
const { url } = mute.dataset;
if (!url) mute.setAttribute("aria-pressed", localStorage.getItem("muted") ?? String(muted()));

function save() {
  if (!url) return localStorage.setItem("muted", String(muted()));
  fetch(url, { method: "POST", body: new URLSearchParams({ sound: muted() ? "off" : "on" }) })
    .catch(() => addEventListener("online", save, { once: true }));
}

mute.addEventListener("click", () => {
  mute.setAttribute("aria-pressed", String(!muted()));
  save();
});
