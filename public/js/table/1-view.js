// The table on screen, and requests that update it. The files of this folder share one scope.

const form = /** @type {HTMLFormElement} */ (document.getElementById("moves"));
const live = /** @type {HTMLElement} */ (document.getElementById("live"));
const tableURL = form.dataset.table;
/** Names this page to the server, which then does not push what it has just answered. */
const tab = Math.random().toString(36).slice(2, 10);

/** @returns {DOMStringMap} */
const table = () => document.getElementById("table").dataset;

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @param {boolean} offline */
function showOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

/**
 * Makes a request and morphs the answer in. htmx queues requests by element, so each gets its own.
 * @param {string} method
 * @param {string} url
 * @param {{moves?: string[], batch?: string, setup?: (source: HTMLElement) => void}} [options]
 * @returns {Promise<number>} the status, or 0 if no whole answer came
 */
async function request(method, url, { moves = [], batch, setup } = {}) {
  const source = Object.assign(document.createElement("form"), { hidden: true });
  for (const value of moves) source.append(Object.assign(document.createElement("input"), { name: "move", value }));
  document.body.append(source);
  let status = 0;
  source.addEventListener("htmx:after:request", (event) => (status = event.detail.ctx.response.status));
  setup?.(source);
  const headers = { Tab: tab, ...(batch && { "Idempotency-Key": batch }) };
  await htmx.ajax(method, url, { source, headers, target: live, swap: "innerMorph", timeout: 3000 });
  source.remove();
  // The table has closed, or the seat is no longer ours: the page itself says which.
  if (status === 403 || status === 404) location.reload();
  return status;
}

// A slow answer must not overwrite a newer push, and an error page is no table. Nor may a push
// with nothing new undo what the player has picked since.
document.addEventListener("htmx:before:swap", (event) => {
  const incoming = event.detail.tasks[0]?.fragment.firstElementChild;
  const { method, action } = event.detail.ctx.request;
  const unasked = method === "GET" && !action.includes("?");
  if (incoming?.id !== "table" || incoming.dataset.version - table().version < (unasked ? 1 : 0)) event.preventDefault();
});

/** The top card, and when it appeared. A card that came with the page has no known time. */
let top = { number: document.getElementById("pile")?.dataset.laid, since: NaN };
let heard = table().sound;

new MutationObserver(() => {
  const number = document.getElementById("pile")?.dataset.laid;
  if (number !== top.number) top = { number, since: performance.now() };
  const { sound, mine } = table();
  if (sound && sound !== heard) playSound(sound.split(" ")[0]);
  heard = sound;
  if (mine !== form.dataset.mine) location.reload();
}).observe(live, { subtree: true, childList: true, attributes: true });

// When an update removes or disables the focused control, focus goes to the board's choice.
let hadFocus = false;
document.addEventListener("htmx:before:swap", () => (hadFocus ||= live.contains(document.activeElement)));
document.addEventListener("htmx:after:swap", () => {
  const focused = document.activeElement;
  if (hadFocus && (focused === document.body || focused.disabled)) live.querySelector("[data-focus]:not(:disabled), #again")?.focus();
});
