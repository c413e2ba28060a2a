// The table's sounds, worked out from noise and sine waves. This is loaded after the page.

const rate = 32000;

/** @typedef {(samples: Float32Array) => void} Layer adds itself to a sound */

/**
 * A burst of noise between two pitches: paper, or skin.
 * @param {number} start in seconds, as are rise and decay
 * @param {number} rise
 * @param {number} decay
 * @param {number} low in hertz, as is high
 * @param {number} high
 * @param {number} volume
 * @returns {Layer}
 */
const hiss = (start, rise, decay, low, high, volume) => (samples) => {
  const [slow, fast] = [low, high].map((pitch) => 1 - Math.exp(-2 * Math.PI * pitch / rate));
  let below = 0;
  let within = 0;
  for (let i = Math.round(start * rate), t = 0; i < samples.length && t < rise + 7 * decay; i++, t += 1 / rate) {
    within += fast * (Math.random() * 2 - 1 - within);
    below += slow * (within - below);
    samples[i] += volume * (within - below) * (t < rise ? t / rise : Math.exp((rise - t) / decay));
  }
};

/**
 * A struck body, whose pitch settles as it rings: a table, a heart or a bell.
 * @param {number} start in seconds, as is decay
 * @param {number} decay
 * @param {number} from in hertz, as is to
 * @param {number} to
 * @param {number} volume
 * @returns {Layer}
 */
const ring = (start, decay, from, to, volume) => (samples) => {
  let phase = 0;
  for (let i = Math.round(start * rate), t = 0; i < samples.length && t < 7 * decay; i++, t += 1 / rate) {
    phase += 2 * Math.PI * (to + (from - to) * Math.exp(-t / 0.02)) / rate;
    samples[i] += volume * Math.sin(phase) * Math.min(1, t / 0.002) * Math.exp(-t / decay);
  }
};

/**
 * @param {number} start
 * @param {number} pitch
 * @param {number} decay
 */
const bell = (start, pitch, decay) => [1, 2, 3].map((n) => ring(start, decay / n, pitch * n, pitch * n, 0.2 / n ** 1.5));

const smack = [hiss(0, 0.0005, 0.012, 900, 6000, 2.2), hiss(0.004, 0.001, 0.035, 300, 1800, 1.6), ring(0, 0.045, 230, 85, 0.8)];
const riffle = Array.from({ length: 9 }, (_, i) => hiss(0.66 + i * 0.03, 0.002, 0.008, 1500, 7000, 0.25 + i * 0.03));

/** @type {Record<string, [seconds: number, layers: Layer[]]>} */
const recipes = {
  // The card slides off its deck, snaps over and lands.
  deal: [0.16, [hiss(0, 0.018, 0.008, 2500, 9000, 0.35), hiss(0.025, 0.0005, 0.007, 1200, 6000, 1.1), ring(0.027, 0.014, 260, 150, 0.22)]],
  slap: [0.35, smack],
  take: [1, [...smack, ...riffle]],
  second: [0.2, [hiss(0, 0.0005, 0.014, 700, 3500, 1.7), ring(0, 0.02, 300, 160, 0.3)]],
  bad: [0.7, [hiss(0, 0.001, 0.02, 200, 1200, 1.4), ring(0, 0.04, 160, 70, 0.6), ...bell(0.1, 196, 0.07), ...bell(0.24, 139, 0.09)]],
  miss: [0.2, [ring(0, 0.03, 300, 180, 0.3)]],
  ready: [0.15, [ring(0, 0.02, 880, 880, 0.12)]],
  doom: [2, [ring(0, 0.3, 120, 55, 0.7), ...bell(0, 147, 0.35), ...bell(0, 208, 0.35)]],
  heart: [0.6, [ring(0, 0.05, 130, 62, 0.55), ring(0.22, 0.04, 120, 70, 0.35)]],
  win: [2, [523, 659, 784, 1047].flatMap((pitch, i) => bell(0.12 + i * 0.11, pitch, i < 3 ? 0.12 : 0.28))],
};

/** @type {Record<string, AudioBuffer>} */
export const sounds = {};

for (const [name, [seconds, layers]] of Object.entries(recipes)) {
  const samples = new Float32Array(seconds * rate);
  for (const layer of layers) layer(samples);
  const sound = new AudioBuffer({ length: samples.length, sampleRate: rate });
  // Loud peaks are rounded off, where they would otherwise crackle.
  sound.copyToChannel(samples.map(Math.tanh), 0);
  sounds[name] = sound;
  // A key that is pressed meanwhile goes first.
  await new Promise((resolve) => setTimeout(resolve));
}
