// A room: its roster stays live, and the page goes to its seat by itself.
import "./live/countdown.js";
import { all, byId, fetchInto, stayAwake } from "./dom.js";
import { follow } from "./live/stream.js";

const live = byId("room-live");
const { room: url = "", page = "" } = live.dataset;
const room = () => byId("room").dataset;
const { layout } = room();
const seat = () => all("#to-seat")[0]?.getAttribute("href");
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** Someone who came from their table to look at the room is not sent straight back. */
const cameFrom = "stays" in live.dataset || arrival?.type === "back_forward" ? seat() : null;
let going = false;
const steeringLink = () => all("#steer-link")[0]?.getAttribute("href");
let offered = steeringLink();

/** @param {string} to */
function go(to) {
  if (!going) location.replace(to);
  going = true;
}

function check() {
  // A link that has been used has done its job, and the next one is not for the whole room to see.
  if (offered !== steeringLink()) all("#steer:is(:popover-open, .open)")[0]?.hidePopover?.();
  offered = steeringLink();
  const to = seat();
  if (to && to !== cameFrom) go(to);
  else if (room().layout !== layout) go(page);
}

follow(() => url, "screen" in live.dataset ? "view=screen" : "", async (method, address, headers, setup) => {
  const status = await fetchInto(method, address, live, headers, (source) => {
    // A slow answer must not overwrite a newer push.
    source.addEventListener("htmx:before:swap", (event) => {
      const incoming = /** @type {HTMLElement | null | undefined} */ (event.detail.tasks[0]?.fragment.firstElementChild);
      if (incoming?.id !== "room" || Number(incoming.dataset.version) <= Number(room().version)) event.preventDefault();
    });
    setup?.(source);
  });
  if (status === 403 || status === 404) go(page);
  return status;
});

// The page may be the answer to a post, which a reload would send again.
if (location.pathname !== page) history.replaceState(null, "", page);
new MutationObserver(check).observe(live, { subtree: true, childList: true, attributes: true });
check();

// A phone that slept between games would keep its table waiting.
const keepAwake = () => stayAwake(true);
document.addEventListener("visibilitychange", keepAwake);
keepAwake();
