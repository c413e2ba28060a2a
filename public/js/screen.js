// A room's shared screen. It never leaves its page: tables come and go on it, and its menu works by the arrow keys.
import { all, byId, hit, openSheet } from "./dom.js";
import { changeTable, tableURL } from "./table/view.js";

const live = byId("room-live");
/** The table that is on the screen, or on its way there. */
let featured = tableURL;

async function showFeatured() {
  const url = byId("room").dataset.featured ?? "";
  if (url === featured) return;
  featured = url;
  const answer = url ? await fetch(url + "/screen").catch(() => null) : null;
  const page = new DOMParser().parseFromString(answer?.ok ? await answer.text() : "", "text/html");
  if (url !== featured) return;
  const table = page.getElementById("table");
  byId("screen-rail").replaceChildren(...page.getElementById("screen-rail")?.childNodes ?? []);
  changeTable(table ? url : "", table ? [table] : []);
  if (table || !url) return focusMenu();
  featured = "";
  setTimeout(showFeatured, 1000);
}

const choices = () => all(":is(button, a[href])", openSheet() ?? all("[data-menu]")[0] ?? document.createElement("p")).filter((c) => c.offsetWidth);

function focusMenu() {
  const offered = choices();
  if (openSheet() || offered.includes(/** @type {HTMLElement} */ (document.activeElement))) return;
  (offered.find((c) => c.hasAttribute("aria-current")) ?? offered[0])?.focus();
}

new MutationObserver(() => {
  showFeatured();
  focusMenu();
}).observe(live, { subtree: true, childList: true, attributes: true });
focusMenu();

/** @type {Record<string, number>} */
const steps = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

addEventListener("keydown", (event) => {
  const offered = choices(), step = steps[event.key];
  // A key that is held must not press what comes next.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (["Escape", "Backspace"].includes(event.key) && !openSheet()) byId("other-game")?.click();
  if (!step) return;
  event.preventDefault();
  // Up leads to the organiser's menu, for a remote control that has only arrows.
  if (event.key === "ArrowUp" && !openSheet()) return all(".bar [popovertarget=steer]")[0]?.focus();
  const at = offered.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  offered[at < 0 ? 0 : (at + step + offered.length) % offered.length]?.focus();
});

let refused = 0;

// What a post has changed comes by the stream.
live.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  hit(event, "[popover]")?.hidePopover?.();
  const body = new FormData(form, event.submitter);
  const answer = await fetch(form.action + "?view=screen", { method: "POST", body, headers: { "HX-Request": "true" }, redirect: "manual" }).catch(() => null);
  if (!answer || answer.status < 400) return;
  Object.assign(byId("refusal"), { textContent: await answer.text(), hidden: false });
  clearTimeout(refused);
  refused = setTimeout(() => (byId("refusal").hidden = true), 6000);
});

const fullScreen = byId("full-screen");
fullScreen.hidden = !document.fullscreenEnabled;
fullScreen.onclick = async () => {
  await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  focusMenu();
};

// At the server's own keyboard the page outlives the network's address, and may be open before the network is let in.
async function refreshPoster() {
  const poster = all(".poster")[0];
  const answer = await fetch(location.pathname.replace(/(\/screen)?$/, "/poster")).catch(() => null);
  const fresh = new DOMParser().parseFromString(answer?.ok ? await answer.text() : "", "text/html").querySelector(".poster:has(.qr)");
  if (fresh && !fresh.isEqualNode(poster)) poster.replaceWith(fresh);
}

if (all(".poster[data-local]").length) setInterval(refreshPoster, 10_000);
