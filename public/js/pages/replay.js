// Stepping through a replay: buttons, the slider, the arrow keys and autoplay.
import { byId, fetchInto, hit, modified } from "../dom.js";

const form = document.getElementById("replay");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const shown = () => byId("live").dataset;
let loading = false;
let playing = false;
let timer = 0;

/** @param {number} step */
async function go(step) {
  clearTimeout(timer);
  slider.value = String(step);
  if (loading) return;
  loading = true;
  let answered = true;
  // The slider may move while a step loads; only where it ends up matters.
  for (let asked; answered && asked !== slider.value; ) {
    asked = slider.value;
    answered = (await fetchInto("GET", form?.getAttribute("action") + "?step=" + asked, byId("step"))) === 200;
  }
  loading = false;
  byId("unreachable").hidden = answered;
  slider.value = shown().step ?? "";
  history.replaceState(null, "", "?step=" + slider.value);
  if (!answered || slider.value === slider.max) play(false);
  if (playing) timer = setTimeout(() => go(slider.valueAsNumber + 1), Math.min(1200, Math.max(300, Number(shown().wait))));
}

/** @param {boolean} on */
function play(on) {
  const button = /** @type {HTMLButtonElement} */ (byId("autoplay"));
  // Its value is the label that it does not show.
  if (on !== playing) [button.textContent, button.value] = [button.value, button.textContent ?? ""];
  playing = on;
  clearTimeout(timer);
  if (on) go(slider.value === slider.max ? 0 : slider.valueAsNumber + 1);
}

if (form) {
  slider.addEventListener("input", () => go(slider.valueAsNumber));
  byId("autoplay").addEventListener("click", () => play(!playing));
  form.addEventListener("click", (event) => {
    const link = hit(event, "[data-go]");
    if (!link) return;
    event.preventDefault();
    play(false);
    go(Number(link.dataset.go));
  });
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!by || event.target === slider || modified(event)) return;
    event.preventDefault();
    play(false);
    go(slider.valueAsNumber + by);
  }, true);
}
