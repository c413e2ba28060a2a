// The server says how long a wait or a game has left, and the page counts that down.
import { all } from "../dom.js";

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
new MutationObserver(tick).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-countdown"] });
setInterval(tick, 250);
