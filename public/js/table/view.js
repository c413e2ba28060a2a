// The table on screen, and requests that update it.
import { all, byId, fetchInto } from "../dom.js";
import { tab } from "../live/stream.js";
import "./parts.js";

export const form = /** @type {HTMLFormElement} */ (byId("moves"));
export let tableURL = form.dataset.table ?? "";
export const pageURL = form.dataset.page ?? "";
/** Asks for fragments that fit a shared screen, or pads. */
export const view = form.dataset.view ? "view=" + form.dataset.view : "";
/** A room's screen shows one table after another, and between them none. */
const changing = "changing" in form.dataset;
export const table = () => byId("table")?.dataset ?? {};
const live = byId("live");

/** @param {() => void} listener */
export function onUpdate(listener) {
  new MutationObserver(listener).observe(live, { subtree: true, childList: true, attributes: true });
}

/** Whether changed parts fit the table on screen. They do if it came by the stream, or as the answer to a move. */
let takesParts = false;
/** The version from which an answer need only bring what has changed, or 0. */
export const since = () => (takesParts && table().version) || "0";

/** A new stream begins with the whole table. */
function followAfresh() {
  takesParts = false;
  form.dispatchEvent(new Event("table-changed"));
}

/**
 * Puts another table on a room's screen.
 * @param {string} url or nothing, for no table
 * @param {Iterable<Node>} content
 */
export function changeTable(url, content) {
  tableURL = url;
  live.replaceChildren(...content);
  followAfresh();
}

// Other seats need other pads and another menu.
onUpdate(() => !changing && table().mine !== form.dataset.mine && location.replace(pageURL));

/** The address of the table with part of a move chosen, if part is. */
let picked = "";

/**
 * Decides whether an update goes on the screen.
 * @param {string} method
 * @param {string} url
 * @param {HtmxTask | undefined} task
 */
function admit(method, url, task) {
  const incoming = /** @type {HTMLElement | null | undefined} */ (task?.fragment.firstElementChild);
  if (incoming?.id !== "table" || changing && !(tableURL && url.startsWith(tableURL))) return false;
  const newer = Number(incoming.dataset.version) - Number(table().version);
  const pushed = url.includes("/events?");
  // A slow answer must not overwrite a newer push. A refusal, a pick and a stream's first event have no new version.
  const wanted = newer > 0 || newer === 0 && (method === "POST" || url === picked || pushed && !takesParts);
  if (!wanted) return false;
  // Nor may an update undo what the player has picked: it is fetched again with the pick.
  if (picked && url !== picked) {
    takesParts = false;
    if (newer > 0) request("GET", picked);
    return false;
  }
  if ("inParts" in incoming.dataset && !takesParts) {
    followAfresh();
    return false;
  }
  takesParts = pushed || method === "POST";
  return true;
}

/**
 * @param {string} method
 * @param {string} url
 * @param {Record<string, string>} [headers]
 * @param {(source: HTMLElement) => void} [setup]
 */
export async function request(method, url, headers, setup) {
  const status = await fetchInto(method, url, live, { Tab: tab, ...headers }, (source) => {
    source.addEventListener("htmx:before:swap", (event) => admit(method, url, event.detail.tasks[0]) || event.preventDefault());
    setup?.(source);
  });
  // The table has closed, or the seat is no longer ours: the page itself says which.
  if (!changing && (status === 403 || status === 404)) location.replace(pageURL);
  return status;
}

/** @param {string} url */
export const pick = (url) => request("GET", (picked = url));

export function forgetPick() {
  picked = "";
}

// When an update removes or disables the focused control, focus goes to the board's choice.
let hadFocus = false;
addEventListener("htmx:before:swap", () => (hadFocus ||= live.contains(document.activeElement)));
addEventListener("htmx:after:swap", () => {
  if (hadFocus && document.activeElement?.matches("body, :disabled")) all("[data-focus]:not(:disabled), #again", live)[0]?.focus();
});
