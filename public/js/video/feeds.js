// Pictures at their seats, with their buttons.
import { all, byId } from "../dom.js";
import { onUpdate } from "../table/view.js";

/** @typedef {{parts: HTMLElement[], video: HTMLVideoElement, seat: number}} Feed */

/** @type {Map<MediaStream, Feed>} */
const feeds = new Map();

/**
 * @param {MediaStream} stream
 * @param {string} buttons a selector
 */
function makeFeed(stream, buttons) {
  const made = document.importNode(/** @type {HTMLTemplateElement} */ (byId("feed")).content, true);
  const video = /** @type {HTMLVideoElement} */ (all("video", made)[0]);
  video.srcObject = stream;
  const feed = { parts: [video, ...all(buttons, made)], video, seat: 0 };
  feeds.set(stream, feed);
  return feed;
}

/**
 * @param {MediaStream} stream
 * @param {number} seat
 * @param {(button: HTMLElement) => void} speak
 */
export function showOwnFeed(stream, seat, speak) {
  const feed = makeFeed(stream, "[data-does=speak]");
  const button = feed.parts[1];
  button.onclick = () => speak(button);
  feed.video.toggleAttribute("data-self", true);
  feed.video.muted = true;
  feed.seat = seat;
  place(feed);
}

/**
 * Hiding and muting are kept for the tab, by player. So a person is not back unasked when their
 * feed connects again, when their seat gets another number, or at the next table.
 * @param {Feed} feed
 * @param {HTMLElement} button
 * @param {number} player
 */
function wire(feed, button, player) {
  const key = `${button.dataset.does} player ${player}`;
  const pressed = () => button.getAttribute("aria-pressed") === "true";
  const show = (/** @type {boolean} */ on) => {
    sessionStorage.setItem(key, on ? "on" : "");
    if (on !== pressed()) button.setAttribute("aria-pressed", String(on));
    if (button.dataset.does === "mute") feed.video.muted = on;
  };
  // A button stays pressed when someone else signs in behind the same camera.
  show(pressed() || Boolean(sessionStorage.getItem(key)));
  button.onclick = () => show(!pressed());
}

/**
 * @param {MediaStream} stream
 * @param {{seat: number, player: number}} peer
 */
export function showFeed(stream, { seat, player }) {
  const feed = feeds.get(stream) ?? makeFeed(stream, "button:not([data-does=speak])");
  for (const button of feed.parts.slice(1)) wire(feed, button, player);
  feed.seat = seat;
  feed.video.dataset.feed = String(seat);
  place(feed);
}

/** @param {MediaStream} stream */
export function removeFeed(stream) {
  feeds.get(stream)?.parts.forEach((part) => part.remove());
  feeds.delete(stream);
}

/**
 * A seat's place for a feed, which updates leave alone.
 * @param {number} seat
 * @param {ParentNode} within
 */
function slotAt(seat, within) {
  const plate = all(`[data-seat="${seat}"]`, within)[0];
  if (plate && !all(".feed", plate)[0]) plate.insertAdjacentHTML("beforeend", `<div id="feed-${seat}" class="feed" hx-morph-skip></div>`);
  return plate && all(".feed", plate)[0];
}

// The server sends no such places, so each update is given them before it is compared with the page.
addEventListener("htmx:before:swap", ({ detail }) => detail.tasks[0] && feeds.forEach(({ seat }) => slotAt(seat, detail.tasks[0].fragment)));

/** @param {Feed} feed */
function place({ parts, video, seat }) {
  const slot = slotAt(seat, document);
  if (!slot) parts.forEach((part) => part.remove());
  else if (!slot.contains(video)) slot.append(...parts);
  // A video that an update has moved is paused. One that may not play yet is tried again.
  if (video.isConnected && video.paused) video.play().catch(() => {});
}

onUpdate(() => feeds.forEach(place));
