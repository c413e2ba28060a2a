// Keys, pads, buttons and links of the table.
import { all, bindings, hit, modified, openSheet } from "../dom.js";
import { sendButton, sendPad, sendPick } from "./moves.js";
import { form, onUpdate, table } from "./view.js";

/** Two presses closer than this are one double tap, in milliseconds. */
const doubleTap = 350;

/** A pad dips when its answer is drawn, or after this many milliseconds. A frame for the pad alone would hold up the card. */
const longestBeforeDip = 100;
/** @type {Set<HTMLElement>} */
const pressed = new Set();

function dip() {
  for (const pad of pressed) pad.animate({ scale: [0.94, 1], filter: ["brightness(1.35)", "none"] }, 180);
  pressed.clear();
}
onUpdate(() => pressed.size && requestAnimationFrame(dip));

/**
 * @param {HTMLElement} pad
 * @param {Event} event
 */
export function pressPad(pad, event) {
  sendPad(pad.getAttribute("value") ?? "", event.timeStamp, { lane: pad.dataset.lane });
  pressed.add(pad);
  setTimeout(dip, longestBeforeDip);
}

/** Whether the focus was last moved with Tab, and not left behind by a click. */
let tabbed = false;
addEventListener("keydown", (event) => (tabbed ||= event.key === "Tab"));
addEventListener("pointerdown", () => (tabbed = false));

/**
 * Space and Enter may be game keys, but still work a control that the player has gone to.
 * @param {KeyboardEvent} event
 */
export function isForPage(event) {
  const activates = ["Space", "Enter"].includes(event.code) && (tabbed || table().phase === "over");
  return !!hit(event, "input, textarea, select, [popover]") || activates && !!hit(event, "a, summary, button:not(.pad)");
}

/**
 * A control lists its keys in data-keys, as codes or as rebindable actions. Codes are places
 * on the keyboard, so Caps Lock and other alphabets make no difference.
 * @param {KeyboardEvent} event
 */
export const controlFor = (event) => all("[data-keys]:not(:disabled)", form).find((c) =>
  c.dataset.keys?.split(" ").some((name) => (bindings[name] ?? name) === event.code));

addEventListener("keydown", (event) => {
  if (isForPage(event) || modified(event) || "pauses" in form.dataset && openSheet()) return;
  const control = controlFor(event);
  if (!control) return;
  event.preventDefault();
  if (event.repeat) return;
  if (control.matches(".pad")) pressPad(control, event);
  else control.click();
});

form.addEventListener("pointerdown", (event) => {
  const pad = hit(event, ".pad");
  if (pad && event.button === 0) pressPad(pad, event);
});
form.addEventListener("contextmenu", (event) => hit(event, ".pad") && event.preventDefault());

/** @type {{control?: HTMLElement | null, value?: string | null}} */
let clicked = {};

form.addEventListener("click", (event) => {
  // The second half of a double click is not meant for what has replaced the first half's button.
  const { control: first, value } = clicked;
  if (event.detail > 1 && first && !hit(event, ".stepper") && (!first.isConnected || first.getAttribute("value") !== value)) return event.preventDefault();
  const control = hit(event, "button");
  clicked = { control, value: control?.getAttribute("value") };

  const pad = hit(event, ".pad");
  // A link with data-pick asks for the table with part of a move chosen.
  const link = hit(event, "a[data-pick]");
  if (pad || link) event.preventDefault();
  // A pointer has acted already; Enter, Space and screen readers have not.
  if (pad && !(/** @type {PointerEvent} */ (event).pointerType) && !event.detail) pressPad(pad, event);
  if (link) sendPick(link);
});

let resting = 0;

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (!button || button.closest("[aria-disabled]") || button.value === form.dataset.resting) return;
  /** @type {HTMLElement | null} */ (button.closest("[popover]:not([data-stays])"))?.hidePopover?.();
  // The answer can come between the halves of a double tap. For that long the table takes no
  // tap, and no key for the same move.
  if (button.matches(".button")) {
    form.dataset.resting = button.value;
    clearTimeout(resting);
    resting = setTimeout(() => delete form.dataset.resting, doubleTap);
  }
  sendButton(button);
});
