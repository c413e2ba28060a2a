// A replay or a history that was opened from a table's result tells that table that its player is still there.
import { byId, sleep } from "../dom.js";

const link = /** @type {HTMLAnchorElement | null} */ (byId("back-to-table"));
/** A table counts a request as presence for ten seconds. */
const every = 5000;

/**
 * @param {HTMLAnchorElement} link
 * @param {string} table
 */
async function keepSeat(link, table) {
  link.href = table;
  // If it waited for the answer, it would move the page under a finger.
  link.hidden = false;
  for (;; await sleep(every)) {
    const answer = await fetch(table, { headers: { "HX-Request": "true" } }).catch(() => null);
    if (!answer) continue;
    link.hidden = !/data-mine="\d/.test(await answer.text());
    if (link.hidden) return;
  }
}

const table = sessionStorage.getItem("seat");
if (link && table) keepSeat(link, table);
else sessionStorage.removeItem("seat");
