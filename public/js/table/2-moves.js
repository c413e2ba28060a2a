// Sending moves. One request is in flight at a time, and presses that gather meanwhile go as
// one batch, so none is lost or reordered. A batch sent twice is played once.

const mostInBatch = 50;
/** How long a move is worth retrying. After that it would only surprise the player. */
const patience = 10000;
let batches = 0;
/** @type {string[]} */
const waiting = [];
/** @type {Promise<void>} */
let sending = Promise.resolve();

/** @param {string[]} moves */
async function deliver(moves) {
  const batch = tab + ++batches;
  for (const start = performance.now(); performance.now() - start < patience; await sleep(250)) {
    const status = await request("POST", form.getAttribute("action"), { moves, batch });
    const answered = status > 0 && status < 500 && status !== 429;
    showOffline(!answered);
    if (answered) return;
  }
  waiting.length = 0;
}

/**
 * @param {string} move
 * @param {number} pressedAt on the clock of performance.now
 */
function send(move, pressedAt) {
  if (move.endsWith(" slap") && top.number) {
    const reaction = Math.round(pressedAt - top.since);
    move += " " + top.number + (Number.isNaN(reaction) ? "" : " " + Math.max(0, reaction));
    // Between devices a slap that waited its turn would lose races that it had won.
    if (form.dataset.mine.length === 1) return void deliver([move]);
  }
  waiting.push(move);
  sending = sending.then(() => waiting.length && deliver(waiting.splice(0, mostInBatch)));
}
