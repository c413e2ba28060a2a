// Falling cards: moving each along the path that came with it, and giving a slap its point.
import { afterPaint, all, hit, nextFrame, openSheet } from "../dom.js";
import { sendPad, slaps } from "../table/moves.js";
import { form, onUpdate } from "../table/view.js";

/** @typedef {{card: HTMLElement, number: string, points: number[][], interval: number, since: number, age: number}} Fall */

const field = 1000, cardSize = [220, 308], nowhere = [0, 1000];
/** How far a page's idea of a card's age may stray from the server's, in milliseconds. */
const mostDrift = 250;
const stepping = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Fall[]} the last two, newest first */
let falls = [];

/**
 * @param {number} heardAt when the table on screen arrived
 * @param {boolean} fresh whether it has yet to be painted
 */
function follow(heardAt, fresh) {
  const card = all("[data-falling]")[0], age = Number(card?.dataset.age), [last] = falls;
  if (!card) {
    last?.card.getAnimations().forEach((motion) => motion.cancel());
    falls = [];
    return;
  }
  // Within one card, only a pause puts the two clocks far apart.
  if (card === last?.card && card.id === "falling-" + last.number) {
    const unchanged = age === last.age;
    last.age = age;
    if (unchanged || Math.abs(heardAt - age - last.since) < mostDrift) return;
  }
  const points = (card.dataset.falling ?? "").split(" ").map((pair) => pair.split(",").map(Number));
  const fall = { card, number: card.id.split("-")[1], points, interval: Number(card.dataset.interval), since: heardAt - age, age };
  falls = last && last.number !== fall.number ? [fall, last] : [fall];
  last?.card.getAnimations().forEach((motion) => motion.cancel());
  const frames = points.map((point) => ({
    translate: point.map((along, axis) => (100 * along) / cardSize[axis] + "%").join(" "),
    easing: stepping.matches ? "step-end" : "linear",
  }));
  const motion = card.animate(frames, fall.interval);
  motion.startTime = fall.since;
  if (fresh) startWhenPainted(fall, motion);
}

/**
 * A slow device paints a card later, and its player gets the whole fall all the same.
 * @param {Fall} fall
 * @param {Animation} motion
 */
async function startWhenPainted(fall, motion) {
  const { age } = fall;
  await nextFrame();
  const painted = await afterPaint();
  if (motion.playState !== "running") return;
  fall.since = painted - age;
  motion.startTime = fall.since;
}

/**
 * Where a card is, some steps along its path.
 * @param {Fall} fall
 * @param {number} steps
 */
function centre({ points }, steps) {
  const from = points[Math.floor(steps)], to = points[Math.ceil(steps)];
  return from.map((along, axis) => along + (to[axis] - along) * (steps % 1));
}

onUpdate(() => follow(performance.now(), true));

if (all("[data-field]")[0]) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  follow(arrival.responseStart, false);

  slaps.describe = (pressedAt, { lane, x = 0, y = 0 }) => {
    const fall = falls.find((f) => f.since <= pressedAt) ?? falls[0];
    if (!fall) return [];
    const reaction = Math.max(0, Math.round(pressedAt - fall.since));
    const steps = Math.min(1, reaction / fall.interval) * (fall.points.length - 1), judged = centre(fall, steps);
    // A card that steps is drawn behind where it is judged, and the point is moved on as far.
    const drawn = stepping.matches ? centre(fall, Math.floor(steps)) : judged;
    const point = lane ? (lane === fall.card.dataset.lane ? judged : nowhere) : [x, y].map((share, axis) => share * field + judged[axis] - drawn[axis]);
    return [fall.number, reaction, ...point.map((along) => Math.max(0, Math.round(along)))];
  };

  form.addEventListener("pointerdown", (event) => {
    const box = hit(event, "[data-field]")?.getBoundingClientRect(), seat = form.dataset.mine?.[0];
    if (!box || !seat || event.button || !falls.length || openSheet()) return;
    sendPad(seat + " slap", event.timeStamp, { x: (event.clientX - box.x) / box.width, y: (event.clientY - box.y) / box.height });
  });
}
