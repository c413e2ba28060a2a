// Finding hands in a video, frame by frame.
import { Trouble } from "../media.js";

/**
 * @typedef {import("./gestures.js").Landmark} Landmark
 * @typedef {{time: number, aspect: number, hands: Landmark[][]}} Frame hands as a mirror shows them, and when they were captured
 */

const hasWebGL = () => document.createElement("canvas").getContext("webgl2") && window.OffscreenCanvas && new OffscreenCanvas(1, 1).getContext("webgl2");

/**
 * Loads the tracker, and returns a function that waits for a video's next frame and reads it.
 * @param {{folder: string, most: number}} setup where the model is, and how many hands to look for
 * @param {(bytes: number) => void} loaded
 * @param {AbortSignal} signal
 * @returns {Promise<(video: HTMLVideoElement) => Promise<Frame>>}
 */
export async function loadTracker(setup, loaded, signal) {
  if (!hasWebGL()) throw new Trouble("no-webgl");
  const worker = new Worker(new URL("worker.js", import.meta.url));
  signal.addEventListener("abort", () => worker.terminate());

  /** @type {(message: object, transfer?: Transferable[]) => Promise<Landmark[][]>} */
  const ask = (message, transfer = []) => new Promise((resolve, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data }) => (data.loaded ? loaded(data.loaded) : data.trouble ? reject(data.trouble) : resolve(data.hands));
    worker.postMessage(message, transfer);
  });
  await ask(setup);

  /** The frame on show, and the last one read. Frames that come while one is being read are skipped. */
  let shown = 0, read = 0, watching = false, wake = () => {};
  /** @param {HTMLVideoElement} video */
  const watch = (video) => video.requestVideoFrameCallback((_, frame) => {
    shown = frame.captureTime ?? frame.presentationTime;
    wake();
    if (!signal.aborted) watch(video);
  });

  return async (video) => {
    if (!watching) watch(video);
    watching = true;
    if (shown === read) await new Promise((resolve) => (wake = () => resolve(undefined)));
    const time = (read = shown), image = await createImageBitmap(video), aspect = image.width / image.height;
    const hands = await ask(image, [image]);
    return { time, aspect, hands: hands.map((hand) => hand.map(({ x, y, z }) => ({ x: 1 - x, y, z }))) };
  };
}
