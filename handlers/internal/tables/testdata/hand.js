// A drawn hand, for testing gestures without the model. act() reads it as a camera would.

/** How far each shape's fingers reach, in palm lengths from the wrist. */
const reaches = { open: [1.9, 1.9, 1.9, 1.8], fist: [0.9, 0.9, 0.9, 0.9], point: [1.9, 0.9, 0.9, 0.9], thumb: [0.9, 0.9, 0.9, 0.9] };

function landmarks({ x, y, size, shape }) {
  const along = (angle, length) => [Math.sin(angle) * length, -Math.cos(angle) * length];
  const thumb = shape === "thumb" ? along(-1.05, 1.4) : along(-0.7, 0.9);
  const points = [[0, 0], ...[1, 2, 3, 4].map((i) => thumb.map((n) => (n * i) / 4))];
  reaches[shape].forEach((reach, finger) => points.push(...[0, 1, 2, 3].map((i) => along(0.22 * finger - 0.33, 1 + ((reach - 1) * i) / 3))));
  // A thumb is held up with the fist on its side.
  const turn = ([a, b]) => (shape === "thumb" ? [-b - 0.78, a] : [a, b + 0.78]);
  return points.map(turn).map(([a, b]) => ({ x: x + a * size * 0.75, y: y + b * size, z: 0 }));
}

// Each hand is a list of [milliseconds, changes]. Numbers change steadily, and the shape at once.
window.act = async (players, rate, ...hands) => {
  const { gestureReader } = await import(new URL("camera/gestures.js", document.querySelector("script[type=module]").src));
  const read = gestureReader(players), actions = [];
  const at = (steps, time) => {
    let from = { x: 0.5, y: 0.25, size: 0.2, shape: "open" };
    for (const [millis, changes] of steps) {
      const to = { ...from, ...changes }, share = time / millis;
      if (share < 1) return { ...to, ...Object.fromEntries(["x", "y", "size"].map((k) => [k, from[k] + (to[k] - from[k]) * share])) };
      [from, time] = [to, time - millis];
    }
  };
  for (let time = 0; time < 9000; time += 1000 / rate) {
    const seen = hands.map((steps) => at(steps, time)).filter((hand) => hand?.shape && [hand.x, hand.y].every((n) => n > 0 && n < 1.02));
    read({ time, aspect: 4 / 3, hands: seen.map(landmarks) }).forEach(({ action }, i) => action && actions.push({ ...action, player: i + 1 }));
  }
  return actions;
};
