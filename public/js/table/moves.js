// Sending moves. One request is in flight at a time, and presses that gather meanwhile go as
// one batch, so none is lost or reordered. A batch sent twice is played once.
import { afterPaint, all, byId, nextFrame, sleep } from "../dom.js";
import { showOffline, tab } from "../live/stream.js";
import { forgetPick, form, onUpdate, pick, request, since, table, tableURL, view } from "./view.js";

/** @typedef {{move: string, seen: string, at?: number}} Press a move, the situation that was on the screen, and a pad's moment */

const mostInBatch = 50;
/** How long a move is worth retrying. After that it would only surprise the player. */
const patience = 10000;
let batches = 0;
/** @type {Press[]} */
const waiting = [];
/** @type {Promise<unknown>} */
let sending = Promise.resolve();
let picking = 0;

/** The last two cards, when each came, and when it was painted. A card that came with the page has no known times. */
let cards = [{ number: byId("pile")?.dataset.laid, came: NaN, painted: NaN }];
onUpdate(async () => {
  const number = byId("pile")?.dataset.laid;
  if (number === cards[0].number) return;
  const card = { number, came: performance.now(), painted: Infinity };
  cards = [card, cards[0]];
  // A slow device takes longer to paint a card, and that is no part of its player's reaction.
  await nextFrame();
  card.painted = await afterPaint();
});

/** @typedef {{lane?: string, x?: number, y?: number}} Aim a lane, or shares of the way across and down the field */

export const slaps = {
  /** @type {(pressedAt: number, aim: Aim) => (string | number | undefined)[]} a slap's arguments */
  describe(pressedAt) {
    const { number, painted } = pressedAt < cards[0].came ? cards[1] : cards[0];
    return painted ? [number, Math.max(0, Math.round(pressedAt - painted))] : [number];
  },
  /** @type {((pressedAt: number) => {at?: number}) | undefined} set where slaps go by the server's clock */
  time: undefined,
};

const situation = () => byId("seen").getAttribute("value") ?? "";

/** @param {Press[]} presses */
async function deliver(presses) {
  const headers = { "Idempotency-Key": tab + ++batches };
  for (const start = performance.now(); performance.now() - start < patience; await sleep(250)) {
    const status = await request("POST", tableURL + "/moves" + (view && "?" + view), headers, (source) => {
      source.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
        for (const [name, value] of presses.flatMap(Object.entries)) ctx.request.body.append(name, value);
        ctx.request.body.append("since", since());
      });
    });
    const answered = status > 0 && status < 500 && status !== 429;
    showOffline(!answered);
    if (answered) return;
  }
  waiting.length = 0;
}

/**
 * @param {string} move
 * @param {string} seen
 */
export function enqueue(move, seen = situation()) {
  waiting.push({ move, seen });
  sending = sending.then(() => (waiting.length ? deliver(waiting.splice(0, mostInBatch)) : undefined));
}

/**
 * @param {string} move
 * @param {number} pressedAt on the clock of performance.now
 * @param {Aim} aim
 */
export function sendPad(move, pressedAt, aim) {
  // A slap that comes second is still sent, so that the table can say by how much.
  const comesSecond = move.endsWith(" slap") && all(`#pile[data-unopposed]:not([data-slap$="${move[0]}"])`).length > 0;
  if (["paused", "over"].includes(table().phase ?? "") && !comesSecond) return;
  if (move.endsWith(" slap")) {
    if (slaps.time) return void deliver([{ move, seen: situation(), ...slaps.time(pressedAt) }]);
    move = [move, ...slaps.describe(pressedAt, aim)].join(" ");
    // Between devices a slap that waited its turn would lose races that it had won.
    if (form.dataset.mine?.length === 1) return void deliver([{ move, seen: situation() }]);
  }
  enqueue(move);
}

/**
 * A button's move may be made of picks, so it is read once those are drawn.
 * @param {HTMLButtonElement} button
 */
export function sendButton(button) {
  const seen = situation();
  const send = () => {
    if (!button.closest(".reactions, .emblems")) forgetPick();
    enqueue(button.value, seen);
  };
  if (picking) sending.then(send);
  else send();
}

/**
 * Each pick builds on the one before, so its link is read only once that one is drawn.
 * @param {HTMLElement} link
 */
export function sendPick(link) {
  picking++;
  sending = sending.then(async () => {
    const url = link.getAttribute("href");
    if (url) await pick(url);
    picking--;
  });
}
