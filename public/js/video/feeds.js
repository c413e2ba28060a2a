// Pictures at their seats, with their buttons.
import { all, byId } from "../dom.js";
import { onUpdate } from "../table/view.js";

/** @typedef {{parts: HTMLElement[], video: HTMLVideoElement, seat: number}} Feed */

/** @type {Map<MediaStream, Feed>} */
const feeds = new Map();

/**
 * Hiding and muting last for the tab, so that a feed which connects again is not back unasked.
 * @param {Feed} feed
 * @param {HTMLElement} button
 */
function wire(feed, button) {
  const key = () => `${button.dataset.does} ${feed.seat} ${location.pathname}`;
  const show = (/** @type {boolean} */ on) => {
    sessionStorage.setItem(key(), on ? "on" : "");
    button.setAttribute("aria-pressed", String(on));
    if (button.dataset.does === "mute") feed.video.muted = on;
  };
  show(Boolean(sessionStorage.getItem(key())));
  button.onclick = () => show(button.getAttribute("aria-pressed") === "false");
}

/**
 * @param {MediaStream} stream
 * @param {number} seat
 * @param {(button: HTMLElement) => void} [speak] is given for the player's own picture
 */
export function showFeed(stream, seat, speak) {
  let feed = feeds.get(stream);
  if (!feed) {
    const made = document.importNode(/** @type {HTMLTemplateElement} */ (byId("feed")).content, true);
    const video = /** @type {HTMLVideoElement} */ (all("video", made)[0]);
    const buttons = all(speak ? "[data-does=speak]" : "button:not([data-does=speak])", made);
    feeds.set(stream, (feed = { parts: [video, ...buttons], video, seat }));
    video.srcObject = stream;
    video.muted = video.toggleAttribute("data-self", Boolean(speak));
    for (const button of buttons) {
      if (speak) button.onclick = () => speak(button);
      else wire(feed, button);
    }
  }
  feed.seat = seat;
  if (!speak) feed.video.dataset.feed = String(seat);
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
