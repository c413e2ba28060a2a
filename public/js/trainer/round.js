// Lays a round's cards, and times the slaps on them.
import { afterPaint, nextFrame, sleep } from "../dom.js";
import { keep, kept, send } from "./saving.js";
import { cards, clearPile, enter, gap, lay, say, showSlap, showTimeLeft, state } from "./table.js";

const passed = "-";
const skipped = "x";
const leadIn = 1200;

/** @type {string[]} one for each card so far: passed, skipped, or the milliseconds to its slap */
const answers = kept();
/** @type {{ index: number, painted: number } | undefined} the card that can be slapped */
let top;
/** Rises with each pause, which tells the dealing that was under way to stop. */
let pauses = 0;

export async function play() {
  const began = pauses;
  const paused = () => pauses !== began;
  enter("starting");
  await sleep(leadIn);
  if (paused()) return;
  enter("playing");
  while (answers.length < cards.length) {
    await nextFrame();
    if (paused()) return;
    const index = answers.length;
    const card = cards[index];
    top = undefined;
    lay(card);
    showTimeLeft(index);
    // If the page closes now, this card was cut short.
    answer(index, skipped);
    const painted = await afterPaint();
    if (paused()) return;
    top = { index, painted };
    await sleep(card.shown);
    if (paused()) return;
    if (answers[index] === skipped) answer(index, passed);
    if (card.good) {
      top = undefined;
      clearPile();
      if (answers[index] === passed) say(card.fault);
      await sleep(gap);
      if (paused()) return;
    }
  }
  resume();
}

/** @param {number} at the event's own time, which a busy page does not delay */
export function slap(at) {
  if (!top || at < top.painted || ![skipped, passed].includes(answers[top.index])) return;
  const card = cards[top.index];
  // A timer can run late and leave the card up for longer.
  const reaction = Math.min(Math.round(at - top.painted), card.shown);
  answer(top.index, String(reaction));
  showSlap(card, reaction);
}

export function pause() {
  if (state() !== "starting" && state() !== "playing") return;
  pauses++;
  enter("paused");
  resume();
}

/** Takes the round up where its answers end. Nobody remembers half a pile, so the rest of one is skipped. */
export function resume() {
  top = undefined;
  if (answers.length === 0) return;
  while (answers.length < cards.length && !cards[answers.length - 1].good) answers.push(skipped);
  keep(answers);
  showTimeLeft(answers.length);
  if (answers.length < cards.length) enter("paused");
  else send(answers);
}

/**
 * @param {number} index
 * @param {string} given
 */
function answer(index, given) {
  answers[index] = given;
  keep(answers);
}
