// A live table.
import "./table/input.js";
import "./table/onebutton.js";
import "./table/sound.js";
import "./live/countdown.js";
import { all, byId, hit, openSheet, stayAwake } from "./dom.js";
import { follow, showOffline } from "./live/stream.js";
import { enqueue } from "./table/moves.js";
import { form, onUpdate, pageURL, request, table, tableURL, view } from "./table/view.js";

// The page may be the answer to a post, which a reload would send again.
history.replaceState(null, "", pageURL);
form.addEventListener("table-changed", follow(() => tableURL, view, request));

// A game at one device waits while a sheet is open.
addEventListener("toggle", () => "pauses" in form.dataset && enqueue(table().mine?.[0] + (openSheet() ? " pause" : " resume")), true);

all("[data-open]")[0]?.showPopover?.();

addEventListener("submit", (event) => {
  const question = hit(event, "form")?.dataset.question;
  if (question && "stake" in table() && !confirm(question)) event.preventDefault();
}, true);

const keepAwake = () => stayAwake("stake" in table() || !!view);
onUpdate(keepAwake);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();

// The camera and the video are loaded only when they are switched on, and come back after a reload.
for (const button of all("[data-module]")) {
  const toggle = () => import(`./${button.dataset.module}.js`).then((module) => module.toggle(), () => showOffline(true));
  button.addEventListener("click", toggle);
  if (sessionStorage[button.id] === tableURL) toggle();
}

if ("speak" in document.documentElement.dataset) import("./table/speech.js");

for (const box of /** @type {HTMLInputElement[]} */ (all("#hide-reactions"))) {
  box.checked = localStorage.hideReactions === "true";
  box.onchange = () => (localStorage.hideReactions = box.checked);
}

// The page's menu was drawn before any change of players.
addEventListener("beforetoggle", () => {
  for (const label of all("[data-names-seat]")) {
    const name = all(`[data-seat="${label.dataset.namesSeat}"] bdi`)[0];
    if (name) all("bdi", label)[0].textContent = name.textContent;
  }
}, true);

byId("dismiss")?.addEventListener("click", () => {
  for (const notice of all("#camera-panel[data-off], #video-status")) notice.hidden = true;
  for (const status of all("[data-said]")) delete status.dataset.said;
});

// Someone who goes from a result to its replay keeps their seat.
addEventListener("pagehide", () => sessionStorage.setItem("seat", table().mine && all("#result, #last-result").length ? tableURL : ""));
