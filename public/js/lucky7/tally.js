// A good slap's parts sound one after another, and fly to whoever scored.
import { all } from "../dom.js";
import { play } from "../table/sound.js";
import { onUpdate } from "../table/view.js";

/** @type {Record<string, [OscillatorType, ...number[]]>} a wave and its notes, for each kind */
const tunes = {
  "Lucky seven": ["triangle", 1319],
  "Makes seven": ["triangle", 784, 1319],
  Pair: ["square", 587, 587],
  Twins: ["square", 880, 880],
  Sandwich: ["triangle", 659, 494, 659],
  "High three": ["triangle", 1047, 1175, 1319],
  "Three sevens": ["sawtooth", 392, 523, 659, 784, 659, 784, 1047, 1319, 1568],
  jackpot: ["square", 1568, 2093, 1568, 2093],
};

/** Milliseconds from one part to the next, and that a part is shown for. */
const beat = 180, shown = 1100;
const latest = () => all(".lucky7-tally")[0];
let told = latest()?.id;

onUpdate(() => {
  const tally = latest();
  if (tally?.id === told || !(told = tally?.id)) return;
  const seat = all(`[data-seat="${tally.dataset.to}"] strong`)[0].getBoundingClientRect();
  all("b", tally).forEach((part, i) => {
    const [wave, ...notes] = tunes[part.dataset.kind ?? ""] ?? ["sine"];
    play(notes.map((pitch, n) => [wave, ((i + 0.5) * beat) / 1000 + n * 0.06, 0.14, pitch, pitch]));
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const from = part.getBoundingClientRect();
    const translate = `${seat.x + seat.width / 2 - from.x - from.width / 2}px ${seat.y - from.y}px`;
    part.animate([
      { opacity: 0, scale: 0.5 },
      { opacity: 1, scale: 1, offset: 0.1 },
      { opacity: 1, scale: 1, translate: "0 0", offset: 0.65, easing: "ease-in" },
      { opacity: 0.7, scale: 0.6, translate },
    ], { duration: shown, delay: i * beat });
  });
});
