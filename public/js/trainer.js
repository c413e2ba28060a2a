// The slap trainer's table: what the keys, the pad and a hidden page do to a round.
import { bindings, byId, hit, modified } from "./dom.js";
import { pause, play, resume, slap } from "./trainer/round.js";
import { state } from "./trainer/table.js";

/** @param {Event} event */
function press(event) {
  if (state() === "ready" || state() === "paused") play();
  else slap(event.timeStamp);
}

addEventListener("keydown", (event) => {
  if (event.code === "Escape") return pause();
  // These two keep their meaning on any other control.
  const onPad = (event.code === "Space" || event.code === "Enter") && !hit(event, "a, #pause");
  if (modified(event) || !(onPad || event.code === bindings.slap1 || event.code === bindings.slap2)) return;
  event.preventDefault();
  if (!event.repeat) press(event);
});

// A click comes only when the finger lifts, which is no reaction time.
addEventListener("pointerdown", (event) => event.button === 0 && hit(event, "#slap, #spot") && !hit(event, "a") && press(event));
// Assistive technology clicks without a pointer.
byId("slap").addEventListener("click", (event) => event.detail === 0 && press(event));

byId("pause").addEventListener("click", () => {
  pause();
  byId("slap").focus();
});
document.addEventListener("visibilitychange", () => document.hidden && pause());

resume();
