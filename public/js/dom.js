// What the other modules have in common.

/** @type {Record<string, string>} KeyboardEvent.code by action */
export const bindings = JSON.parse(document.documentElement.dataset.keys ?? "{}");

/**
 * An element that the page is known to have.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * What an event happened on or in.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const hit = (event, selector) => /** @type {Element} */ (event.target).closest?.(selector);

/** @param {KeyboardEvent} event */
export const modified = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** What is changed straight after this is in the frame that is about to be painted. */
export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

/** @returns {Promise<number>} the time just after this frame was painted, since a message waits for that */
export const afterPaint = () => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => {
    port1.close();
    resolve(performance.now());
  };
  port2.postMessage(null);
});

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let awake;
let wakeful = false;

/**
 * Keeps the screen on, or lets it sleep. A browser lets go whenever the page is hidden.
 * @param {boolean} wanted
 */
export function stayAwake(wanted) {
  wakeful = wanted;
  if (wanted && !document.hidden) return void (awake ??= navigator.wakeLock?.request().catch(() => (awake = undefined)));
  awake?.then((lock) => lock?.release());
  awake = undefined;
}

// Safari grants that only just after a press, so each press asks again.
for (const press of ["pointerup", "keydown"]) addEventListener(press, () => stayAwake(wakeful));

/** A sheet is open as a popover, or by a class where there are none. */
export const openSheet = () => all("[popover]:is(:popover-open, .open)")[0];

/**
 * Makes a request and morphs the answer in. htmx queues requests by element, so each gets its own.
 * @param {string} method
 * @param {string} url
 * @param {Element} target
 * @param {Record<string, string>} [headers]
 * @param {(source: HTMLElement) => void} [setup]
 * @returns {Promise<number>} the status, or 0 if no whole answer came
 */
export async function fetchInto(method, url, target, headers, setup) {
  // In the body, it would make the browser work out the page's styles again while the answer is on its way.
  const source = document.head.appendChild(document.createElement("template"));
  let status = 0;
  source.addEventListener("htmx:after:request", (event) => (status = event.detail.ctx.response.status));
  // An error page is not what was asked for.
  source.addEventListener("htmx:before:swap", (event) => status >= 400 && event.preventDefault());
  setup?.(source);
  await htmx.ajax(method, url, { source, headers, target, swap: "innerMorph", timeout: 3000 });
  source.remove();
  return status;
}
