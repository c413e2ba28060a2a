// What the trainer's table shows.
import { all, byId, stayAwake } from "../dom.js";

/** @typedef {"ready" | "starting" | "playing" | "paused" | "saving" | "unsent" | "refused"} State */
/** @typedef {{ face: Element, shown: number, good: boolean, fault: string }} Card */

const table = byId("trainer");
const pile = byId("pile");
const verdict = byId("verdict");
const first = document.getElementById("first");

export const { round = "", url = "" } = table.dataset;
/** Milliseconds for which the table is bare after a good card. */
export const gap = Number(table.dataset.gap);

/** @type {Card[]} */
export const cards = all("#deal li").map((item) => ({
  face: item.children[0],
  shown: Number(item.dataset.shown),
  good: "good" in item.dataset,
  fault: item.dataset.fault ?? "",
}));

export const state = () => /** @type {State} */ (table.dataset.state);

/** @param {State} next */
export function enter(next) {
  table.dataset.state = next;
  for (const notice of all("[data-when]")) notice.hidden = notice.dataset.when !== next;
  stayAwake(next === "starting" || next === "playing");
  clearPile();
  say("");
}

export function clearPile() {
  pile.replaceChildren();
  first?.replaceChildren();
}

/** @param {Card} card */
export function lay(card) {
  if (!pile.firstChild) first?.append(card.face.cloneNode(true));
  pile.append(card.face.cloneNode(true));
  say("");
}

/** @param {number} played how many cards have had their time */
export function showTimeLeft(played) {
  const bar = /** @type {HTMLProgressElement} */ (byId("time"));
  bar.value = cards.slice(played).reduce((left, card) => left + card.shown + (card.good ? gap : 0), 0);
}

/**
 * @param {Card} card
 * @param {number} reaction in milliseconds
 */
export function showSlap(card, reaction) {
  pile.lastElementChild?.setAttribute("data-slapped", card.good ? "good" : "bad");
  say(card.good ? (verdict.dataset.timed ?? "").replace("{ms}", String(reaction)) : card.fault, card.good);
}

/** @param {string} sentence */
export function say(sentence, good = false) {
  verdict.textContent = sentence;
  verdict.toggleAttribute("data-good", good);
}
