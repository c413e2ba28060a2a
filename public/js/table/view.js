// The table on screen, and requests that update it.
import { all, byId, fetchInto } from "../dom.js";
import { tab } from "../live/stream.js";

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

/**
 * Puts another table on a room's screen.
 * @param {string} url or nothing, for no table
 * @param {Iterable<Node>} content
 */
export function changeTable(url, content) {
  tableURL = url;
  live.replaceChildren(...content);
  form.dispatchEvent(new Event("table-changed"));
}

// Other seats need other pads and another menu.
onUpdate(() => !changing && table().mine !== form.dataset.mine && location.replace(pageURL));

/** The address of the table with part of a move chosen, if part is. */
let picked = "";

/**
 * @param {string} method
 * @param {string} url
 * @param {Record<string, string>} [headers]
 * @param {(source: HTMLFormElement) => void} [setup]
 */
export async function request(method, url, headers, setup) {
  const status = await fetchInto(method, url, live, { Tab: tab, ...headers }, (source) => {
    source.addEventListener("htmx:before:swap", (event) => {
      const incoming = /** @type {HTMLElement | null | undefined} */ (event.detail.tasks[0]?.fragment.firstElementChild);
      const newer = incoming?.id === "table" ? Number(incoming.dataset.version) - Number(table().version) : -1;
      // A slow answer must not overwrite a newer push. A refusal or a pick has no new version.
      const wanted = newer > 0 || newer === 0 && (method === "POST" || url === picked);
      // Nor may an update undo what the player has picked: it is fetched again with the pick.
      const undoes = picked && url !== picked;
      if (!wanted || undoes || changing && !(tableURL && url.startsWith(tableURL))) event.preventDefault();
      if (newer > 0 && undoes) request("GET", picked);
    });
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
