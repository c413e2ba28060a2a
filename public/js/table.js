// A live table.
import "./table/input.js";
import "./table/stream.js";
import "./table/sound.js";
import { all, byId, openSheet } from "./dom.js";
import { enqueue } from "./table/moves.js";
import { form, onUpdate, showOffline, table, tableURL } from "./table/view.js";

// The page may be the answer to a post, which a reload would send again.
history.replaceState(null, "", tableURL);

// A game at one device waits while a sheet is open.
addEventListener("toggle", () => "pauses" in form.dataset && enqueue(table().mine?.[0] + (openSheet() ? " pause" : " resume")), true);

byId("leave")?.addEventListener("submit", (event) => {
  const { question } = byId("leave").dataset;
  if (question && "stake" in table() && !confirm(question)) event.preventDefault();
});

// The server says how long a wait has left, and the page counts that down.
let countdown = { given: "", ends: 0 };

function tick() {
  const timer = all("[data-countdown]")[0];
  const given = timer?.dataset.countdown ?? "";
  if (given !== countdown.given) countdown = { given, ends: performance.now() + Number(given) };
  const seconds = Math.max(0, Math.ceil((countdown.ends - performance.now()) / 1000));
  if (timer?.firstChild) timer.firstChild.nodeValue = Math.floor(seconds / 60) + ":" + String(seconds % 60).padStart(2, "0");
}
onUpdate(tick);
setInterval(tick, 250);

// The camera and the video are loaded only when they are switched on, and come back after a reload.
for (const button of all("[data-module]")) {
  const toggle = () => import(`./${button.dataset.module}.js`).then((module) => module.toggle(), () => showOffline(true));
  button.addEventListener("click", toggle);
  if (sessionStorage[button.id] === tableURL) toggle();
}

const hideReactions = /** @type {HTMLInputElement} */ (byId("hide-reactions"));
hideReactions.checked = localStorage.hideReactions === "true";
hideReactions.onchange = () => (localStorage.hideReactions = hideReactions.checked);
