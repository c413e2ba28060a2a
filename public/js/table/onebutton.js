// One button: a player's cards are laid for them, and any press of theirs does what the moment needs.
import { all, hit, modified, openSheet } from "../dom.js";
import { controlFor, isForPage, pressPad } from "./input.js";
import { enqueue } from "./moves.js";
import { form, onUpdate, table } from "./view.js";

/** A card is laid this long after its turn comes, and a result is safe for this long from a late slap. */
const second = 1000;
// Falling cards have to be aimed at, which one button cannot do.
const players = all("[data-one-button]:has(.pad.slap:not([data-lane]))");
const alone = form.dataset.mine?.length === 1;

/** @param {HTMLElement} pads */
const playMove = (pads) => all(".pad.play", pads)[0]?.getAttribute("value") ?? "";
/** The move that lays the next card, if that is one of these players'. */
const dueMove = () => players.map(playMove).find((move) => table().phase === "playing" && move[0] === table().turn);
const begun = () => "stake" in table();

let moment = "";
let since = 0;
let timer = 0;

function lay() {
  const move = dueMove();
  if (!move || !begun()) return;
  const ready = !all("[data-too-soon]").length && !openSheet();
  if (ready) enqueue(move);
  // A move that is ignored, as during a race, changes nothing and has to be made again.
  timer = setTimeout(lay, ready ? 2 * second : 50);
}

function follow() {
  const now = [table().phase, table().turn, all("[name=seen]")[0]?.getAttribute("value")].join();
  if (now === moment) return;
  moment = now;
  since = performance.now();
  clearTimeout(timer);
  timer = setTimeout(lay, second);
}
if (players.length) {
  onUpdate(follow);
  follow();
}

/**
 * @param {HTMLElement} pads
 * @param {Event} event
 */
function press(pads, event) {
  event.preventDefault();
  event.stopPropagation();
  const next = all('#again, #start, #table:not([data-stake]) #claim, [name=move][value$=" start"]', form)[0];
  const first = !begun() && dueMove();
  const slap = all(".pad.slap", pads)[0];
  if (next) {
    if (event.timeStamp - since > second) next.click();
  } else if (first) enqueue(first);
  else if (slap) pressPad(slap, event);
}

/** @param {HTMLElement | null | undefined} control */
const ownerOf = (control) => players.find((pads) => alone || control && pads.contains(control));

addEventListener("keydown", (event) => {
  if (!players.length) return;
  const worksPage = /^(Tab|Escape|Shift|Control|Alt|Meta|CapsLock|F\d+)$/.test(event.key);
  const pads = ownerOf(controlFor(event));
  if (!pads || worksPage || modified(event) || openSheet() || isForPage(event)) return;
  if (event.repeat) event.preventDefault();
  else press(pads, event);
}, true);

form.addEventListener("pointerdown", (event) => {
  const pads = ownerOf(hit(event, ".pad"));
  if (pads && event.button === 0 && !hit(event, "a, summary, [popover], button:not(.pad)")) press(pads, event);
}, true);
