// When the table makes which sound, and from which side.
import { all, openSheet } from "../dom.js";
import { onUpdate, table } from "./view.js";

// Pads have no button, and leave the sounds to their screen.
const mute = all("#mute")[0] ?? document.createElement("button");
const muted = () => !mute.isConnected || mute.getAttribute("aria-pressed") === "true";
/** @type {AudioContext | undefined} */
let audio;

/** @typedef {[OscillatorType, number, number, number, number]} Tone wave, start, length, first and last pitch */

/** @type {Record<string, AudioBuffer>} */
let sounds = {};
// Without them the table is silent, and plays on.
addEventListener("load", () => import("./foley.js").then((foley) => (sounds = foley.sounds), () => {}));

/** The speakers, unless they are to be silent. Browsers refuse to play before the first press. */
function speakers() {
  if (muted() || navigator.userActivation?.hasBeenActive === false) return undefined;
  if (!audio) {
    audio = new AudioContext();
    audio.onstatechange = askForTap;
  }
  audio.resume();
  return audio;
}

/** A screen that nobody has touched says why it is silent. */
function askForTap() {
  for (const hint of all("#tap-for-sound")) hint.hidden = muted() || audio?.state === "running";
}

// Safari starts sound only within a press. Letting go is one, and delays no card.
for (const type of ["pointerup", "keyup"]) addEventListener(type, speakers);

/**
 * @param {string} name
 * @param {number} seat whose side it comes from, or 0 for the middle
 */
function sound(name, seat = 0) {
  const audio = sounds[name] && speakers();
  if (!audio) return;
  const left = seat <= Math.ceil(all("#table [data-seat]").length / 2);
  const pan = seat && (left ? -0.7 : 0.7);
  // No two cards sound quite alike.
  const source = new AudioBufferSourceNode(audio, { buffer: sounds[name], playbackRate: name === "deal" ? 0.9 + Math.random() / 5 : 1 });
  source.connect(new StereoPannerNode(audio, { pan })).connect(audio.destination);
  source.start();
}

/** @param {Tone[]} tones */
export function play(tones) {
  const audio = speakers();
  if (!audio) return;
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

/** What can be heard of the table as it stands. */
function scene() {
  const { from, slap } = all("#pile")[0]?.dataset ?? {};
  return {
    beat: table().sound,
    seat: Number(slap?.at(-1) ?? from ?? table().turn ?? 0),
    takesPile: all(".hands").length > 0,
    second: Number(all(".arm + .arm")[0]?.className.at(-1) ?? 0),
    final: all("[data-final]").length > 0,
    tooSoon: all("[data-too-soon]").length > 0,
  };
}

let heard = scene();

function listen() {
  const before = heard;
  const now = scene();
  heard = now;
  const name = now.beat?.split(" ")[0];
  if (name && now.beat !== before.beat) sound(name === "slap" && now.takesPile ? "take" : name, name === "win" ? 0 : now.seat);
  if (name === "win" && now.beat !== before.beat && before.final) sound("slap", Number(table().winner));
  if (now.second && !before.second) sound("second", now.second);
  if (now.final && !before.final) sound("doom");
  const { phase, turn = "0", mine } = table();
  if (before.tooSoon && !now.tooSoon && phase === "playing" && mine?.includes(turn)) sound("ready", Number(turn));
}

// The card is drawn first.
onUpdate(() => setTimeout(listen));
setInterval(() => heard.final && !document.hidden && !openSheet() && sound("heart"), 1000);

// Without an address to save it at, the choice is this device's.
const { url } = mute.dataset;
if (!url) mute.setAttribute("aria-pressed", localStorage.getItem("muted") ?? String(muted()));

function save() {
  if (!url) return localStorage.setItem("muted", String(muted()));
  fetch(url, { method: "POST", keepalive: true, body: new URLSearchParams({ sound: muted() ? "off" : "on" }) })
    .catch(() => addEventListener("online", save, { once: true }));
}

mute.addEventListener("click", () => {
  mute.setAttribute("aria-pressed", String(!muted()));
  save();
  speakers();
  askForTap();
});
askForTap();
