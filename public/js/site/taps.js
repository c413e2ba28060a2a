// A stray tap or a second one destroys nothing.
import { hit } from "../dom.js";

/** Two taps this close, in milliseconds and in pixels, are one double tap. */
const soon = 500, near = 32;
/** A board has guards of its own, and there two quick taps are two moves. */
const controls = ":is(.button, .face-tile, .game-tiles button, a[href], summary):not(.stage *, [data-pick])";

/** @typedef {{at: number, x: number, y: number, label: string}} Tap */

// The second tap of a double one is not meant for whatever the first has put in its place, even on the next page.
addEventListener("click", (event) => {
  if (!event.detail || !event.isTrusted) return;
  const control = hit(event, controls);
  /** @type {Tap} */
  const tap = { at: Date.now(), x: event.screenX, y: event.screenY, label: hit(event, "a, button, summary")?.textContent ?? "" };
  /** @type {Tap | null} */
  const last = JSON.parse(sessionStorage.getItem("tap") ?? "null");
  const double = last && tap.at - last.at < soon && Math.hypot(tap.x - last.x, tap.y - last.y) < near;
  if (!control || !double || tap.label === last.label) return sessionStorage.setItem("tap", JSON.stringify(tap));
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// This is at the click, since some forms are sent by script and never submitted. Enter in a field clicks too.
addEventListener("click", (event) => {
  const button = hit(event, "button:not([aria-disabled] *, [aria-disabled])");
  const question = button && hit(event, "[data-confirm]")?.dataset.confirm;
  if (!question || confirm(question)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);
