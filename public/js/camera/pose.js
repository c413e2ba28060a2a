// What one frame shows of one hand.

/**
 * @typedef {import("./gestures.js").Landmark} Landmark
 * @typedef {"open" | "fist" | "point" | "thumb" | "other"} Shape
 * @typedef {{time: number, x: number, y: number, size: number, shape: Shape}} Pose the palm's centre as shares of the picture
 */

// A hand's 21 landmarks are the wrist, and then four for each finger from the thumb on, from base to tip.
const wrist = 0, thumbTip = 4, knuckles = [5, 9, 13, 17], toTip = 3;

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, n) => sum + n) / numbers.length;

/**
 * @param {Landmark[]} hand
 * @param {number} aspect the picture's width over its height
 * @param {number} time
 * @returns {Pose}
 */
export function poseOf(hand, aspect, time) {
  /** @type {(a: number, b: number) => number} in heights of the picture */
  const apart = (a, b) => Math.hypot((hand[a].x - hand[b].x) * aspect, hand[a].y - hand[b].y, (hand[a].z - hand[b].z) * aspect);
  const size = mean(knuckles.map((knuckle) => apart(wrist, knuckle)));
  const reach = knuckles.map((knuckle) => apart(wrist, knuckle + toTip) / apart(wrist, knuckle));
  const straight = reach.map((r) => r > 1.5), curled = reach.map((r) => r < 1.25);
  const thumbAbove = Math.min(...hand.slice(knuckles[0]).map((point) => point.y)) - hand[thumbTip].y;

  /** @type {Shape} */
  let shape = "other";
  if (straight.filter(Boolean).length >= 3) shape = "open";
  else if (curled.every(Boolean)) shape = thumbAbove > 0.4 * size ? "thumb" : "fist";
  else if (straight[0] && curled.slice(1).every(Boolean)) shape = "point";

  const palm = [wrist, ...knuckles].map((i) => hand[i]);
  return { time, x: mean(palm.map((point) => point.x)), y: mean(palm.map((point) => point.y)), size, shape };
}
