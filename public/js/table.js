// A live table.
import "./table/input.js";
import "./table/stream.js";
import "./table/sound.js";
import { all, byId, hit, openSheet } from "./dom.js";
import { enqueue } from "./table/moves.js";
import { form, onUpdate, showOffline, table, tableURL } from "./table/view.js";

// The page may be the answer to a post, which a reload would send again.
history.replaceState(null, "", tableURL);

// A game at one device waits while a sheet is open.
addEventListener("toggle", () => "pauses" in form.dataset && enqueue(table().mine?.[0] + (openSheet() ? " pause" : " resume")), true);

all("[data-open]")[0]?.showPopover?.();

addEventListener("submit", (event) => {
  const question = hit(event, "form")?.dataset.question;
  if (question && "stake" in table() && !confirm(question)) event.preventDefault();
}, true);

// The server says how long a wait or a game has left, and the page counts that down.
/** @type {WeakMap<HTMLElement, {given?: string, ends: number}>} */
const countdowns = new WeakMap();

function tick() {
  for (const timer of all("[data-countdown]:not([data-held])")) {
    const given = timer.dataset.countdown, known = countdowns.get(timer);
    const ends = known && known.given === given ? known.ends : performance.now() + Number(given);
    countdowns.set(timer, { given, ends });
    const seconds = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
    if (timer.firstChild) timer.firstChild.nodeValue = Math.floor(seconds / 60) + ":" + String(seconds % 60).padStart(2, "0");
  }
}
onUpdate(tick);
setInterval(tick, 250);

// The screen stays on while a game is played. A browser lets go whenever the page is hidden.
/** @type {Promise<WakeLockSentinel | void> | undefined} */
let awake;

function stayAwake() {
  if (!document.hidden && "stake" in table()) return void (awake ??= navigator.wakeLock?.request().catch(() => {}));
  awake?.then((lock) => lock?.release());
  awake = undefined;
}
onUpdate(stayAwake);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

const share = all("[data-share]")[0];
if (share && "share" in navigator) {
  share.hidden = false;
  share.onclick = () => navigator.share({ title: document.title, url: share.dataset.share }).catch(() => {});
}

// The camera and the video are loaded only when they are switched on, and come back after a reload.
for (const button of all("[data-module]")) {
  const toggle = () => import(`./${button.dataset.module}.js`).then((module) => module.toggle(), () => showOffline(true));
  button.addEventListener("click", toggle);
  if (sessionStorage[button.id] === tableURL) toggle();
}

const hideReactions = /** @type {HTMLInputElement} */ (byId("hide-reactions"));
hideReactions.checked = localStorage.hideReactions === "true";
hideReactions.onchange = () => (localStorage.hideReactions = hideReactions.checked);
