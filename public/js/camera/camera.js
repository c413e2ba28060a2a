// Playing by hand in front of the camera.
import { all, byId, openSheet } from "../dom.js";
import { borrowCamera, say, switchFor } from "../media.js";
import { sendPad } from "../table/moves.js";
import { form, table } from "../table/view.js";
import { gestureReader } from "./gestures.js";
import { drawHands, drawPalm } from "./preview.js";
import { loadTracker } from "./tracker.js";

const button = byId("camera"), panel = byId("camera-panel"), status = byId("camera-status");
const video = /** @type {HTMLVideoElement} */ (byId("camera-preview"));
const progress = /** @type {HTMLProgressElement} */ (byId("camera-progress"));
const seats = [...(form.dataset.mine ?? "")].slice(0, 2);

const practiceTime = 10000, praiseTime = 1500;
/** The frame rate is taken over this many milliseconds, and must reach this many a second. */
const rateTime = 3000, leastRate = 6;

/**
 * @param {string} seat
 * @param {import("./gestures.js").Action} action
 */
function act(seat, { kind, time, x, y }) {
  const move = seat + " " + kind;
  if ("pauses" in form.dataset && openSheet()) return;
  if (kind === "thumb") all("#start, #again", form)[0]?.click();
  else if (all(`.pad[value="${move}"]`)[0]) sendPad(move, time, { x, y });
}

/** Returns a function that is told of each frame and any action in it, and says what is most useful. */
function commentator() {
  const laysCards = Boolean(all(".pad.play")[0]);
  let practiceEnds = performance.now() + practiceTime, praise = { kind: "", ends: 0 };
  let counted = { since: 0, frames: 0 }, slow = false;
  return (/** @type {string | undefined} */ kind) => {
    const now = performance.now();
    // The first frame is slow to come, and a hidden page gets none.
    if (!counted.since || now - counted.since > 3 * rateTime) counted = { since: now, frames: -1 };
    if (++counted.frames && now - counted.since >= rateTime) {
      const rate = (1000 * counted.frames) / (now - counted.since);
      [slow, counted, button.dataset.rate] = [rate < leastRate, { since: now, frames: 0 }, rate.toFixed(1)];
    }
    if ("stake" in table()) practiceEnds = 0;
    if (kind && now < practiceEnds && (kind !== "play" || laysCards)) praise = { kind, ends: now + praiseTime };
    if (practiceEnds && now < praise.ends) say(status, praise.kind);
    else if (slow) say(status, "slow");
    else if (now < practiceEnds) say(status, seats.length > 1 ? "practise-halves" : "practise");
    else say(status, laysCards ? "tracking-play" : "tracking");
  };
}

/**
 * @param {AbortSignal} signal
 * @param {(cause: unknown) => void} fail
 */
async function start(signal, fail) {
  delete panel.dataset.off;
  [panel.hidden, progress.hidden, progress.value] = [false, true, 0];
  say(status, "asking");
  video.srcObject = await borrowCamera(signal, fail);
  say(status, "loading");
  progress.hidden = false;
  const setup = { folder: panel.dataset.files ?? "", most: seats.length };
  const [nextFrame] = await Promise.all([loadTracker(setup, (bytes) => (progress.value += bytes), signal), video.play()]);
  await nextFrame(video); // takes as long as many
  [progress.hidden, button.dataset.ready] = [true, ""];

  for (const read = gestureReader(seats.length), comment = commentator(); ; ) {
    const frame = await nextFrame(video);
    signal.throwIfAborted();
    const players = read(frame);
    players.forEach(({ pose, action }, i) => {
      if (action) act(seats[i], action);
      drawPalm(seats[i], pose);
    });
    drawHands(frame.hands);
    comment(players.find(({ action }) => action)?.action?.kind);
  }
}

export const toggle = switchFor(button, start, (trouble) => {
  delete button.dataset.ready;
  [video.srcObject, panel.hidden, panel.dataset.off] = [null, !trouble, ""];
  seats.forEach((seat) => drawPalm(seat));
  drawHands([]);
  say(status, trouble);
});
