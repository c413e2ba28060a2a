// Keeps a round's answers in the browser until the server has them. The server counts a round
// once, so sending it again is harmless.
import { enter, round, url } from "./table.js";

const key = "trainer";
const patience = 8000;

/** @returns {string[]} what an earlier visit to this round left */
export function kept() {
  try {
    const saved = JSON.parse(localStorage.getItem(key) ?? "{}");
    return saved.round === round ? saved.answers : [];
  } catch {
    return [];
  }
}

/** @param {string[]} [answers] none, to forget the round */
export function keep(answers) {
  try {
    if (answers) localStorage.setItem(key, JSON.stringify({ round, answers }));
    else if (kept().length > 0) localStorage.removeItem(key);
  } catch {
    // Without storage, a round lasts as long as its page.
  }
}

/** @param {string[]} answers */
export async function send(answers) {
  enter("saving");
  for (;;) {
    const status = await post(answers);
    if (status === 204) {
      keep();
      // The same address now has the report.
      return location.reload();
    }
    // The answers stay, since a 404 may only mean that their player has signed out.
    if (status === 400 || status === 404) return enter("refused");
    enter("unsent");
    await backOnline();
  }
}

/**
 * @param {string[]} answers
 * @returns {Promise<number>} the status, or 0 if none came
 */
function post(answers) {
  const body = new URLSearchParams({ answers: answers.join(",") });
  return fetch(url, { method: "POST", body, headers: { Accept: "application/json" }, signal: AbortSignal.timeout(patience) })
    .then((response) => response.status, () => 0);
}

/** A server that comes back sends no event, so this also gives up waiting. */
const backOnline = () => new Promise((resolve) => {
  const signal = AbortSignal.timeout(patience);
  addEventListener("online", resolve, { signal });
  signal.addEventListener("abort", resolve);
});
