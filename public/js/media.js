// What the camera slap and the live feeds share: one camera, and sentences about it.
import { all, byId } from "./dom.js";
import { tableURL } from "./table/view.js";

/** Trouble names one of the page's sentences. */
export class Trouble extends Error {}

/**
 * @param {HTMLElement} status
 * @param {string} name of a sentence, or empty for none
 */
export function say(status, name) {
  if (status.dataset.said === name) return;
  const sentences = /** @type {HTMLTemplateElement} */ (byId("sentences")).content;
  status.textContent = all(`[data-say="${name}"]`, sentences)[0]?.textContent ?? "";
  status.dataset.said = name;
  status.hidden = !name;
}

/**
 * Makes a button switch something on and off. It is on again after a reload.
 * @param {HTMLElement} button
 * @param {(signal: AbortSignal, fail: (cause: unknown) => void) => Promise<void>} start sets up what lasts until the signal
 * @param {(trouble: string) => void} stopped gets the name of a sentence, or nothing if the player switched it off
 */
export function switchFor(button, start, stopped) {
  /** @type {AbortController | undefined} */
  let running;
  const stop = (trouble = "") => {
    running?.abort();
    running = undefined;
    button.setAttribute("aria-pressed", "false");
    stopped(trouble);
  };
  addEventListener("pagehide", () => stop());
  return () => {
    sessionStorage.removeItem(button.id);
    if (running) return stop();
    const mine = (running = new AbortController());
    const fail = (/** @type {unknown} */ cause) => {
      if (running !== mine) return;
      sessionStorage.removeItem(button.id);
      if (!(cause instanceof Trouble)) console.error(String(cause));
      stop(cause instanceof Trouble ? cause.message : "broken");
    };
    sessionStorage.setItem(button.id, tableURL);
    button.setAttribute("aria-pressed", "true");
    start(mine.signal, fail).catch(fail);
  };
}

/** @type {Record<string, string>} */
const troubles = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing", OverconstrainedError: "missing" };
/** @type {Promise<MediaStream> | undefined} */
let camera;
let users = 0;

/**
 * Lends the camera until a signal. A phone can have it open only once, so borrowers share it.
 * @param {AbortSignal} signal
 * @param {(cause: Trouble) => void} fail
 */
export async function borrowCamera(signal, fail) {
  if (!navigator.mediaDevices) throw new Trouble("insecure");
  const opening = (camera ??= navigator.mediaDevices.getUserMedia({ video: { facingMode: "user", width: 640, height: 480, frameRate: 30 } }));
  users++;
  signal.addEventListener("abort", () => {
    if (--users) return;
    camera = undefined;
    opening.then((stream) => stream.getTracks().forEach((track) => track.stop()), () => {});
  });
  const stream = await opening.catch((error) => Promise.reject(new Trouble(troubles[error.name] ?? "busy")));
  signal.throwIfAborted();
  stream.getVideoTracks()[0].addEventListener("ended", () => fail(new Trouble("unplugged")), { signal });
  return stream;
}
