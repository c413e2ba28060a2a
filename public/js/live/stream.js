// Keeping a page up to date while the page is visible: by a stream, or without one, by asking.
import { byId, sleep } from "../dom.js";

/** The server is asked for a ping after this many quiet seconds. */
const ping = 4;
/** An event that is this many milliseconds late is held up in a proxy, or the line is dead. */
const late = 2000;
/** HTTP/1.1 allows six connections to a host. Only this many tabs hold one. */
const mostStreams = 3;
/** Names this page to the server, which then does not push what it has just answered. */
export const tab = Math.random().toString(36).slice(2, 10);

/** @param {boolean} offline */
export function showOffline(offline) {
  byId("offline").hidden = !offline;
}

/**
 * @param {() => string} source the address of a table or a room, or nothing while there is none to follow
 * @param {string} query
 * @param {(method: string, url: string, headers?: {}, setup?: (source: HTMLElement) => void) => Promise<number>} request
 * @returns {() => void} to be called when the source has changed
 */
export function follow(source, query, request) {
  const tabs = new BroadcastChannel("streams");
  /** @type {Set<string>} tabs that have been used since this one */
  const newer = new Set();
  const mayStream = () => !!source() && !document.hidden && newer.size < mostStreams;
  let hangUp = () => {};
  /** @type {(value?: unknown) => void} */
  let wake = () => {};
  /** When the stream last stopped working. It is Infinity while it works. */
  let downSince = performance.now();

  tabs.onmessage = (/** @type {MessageEvent<[string, boolean]>} */ { data: [other, wantsStream] }) => {
    if (wantsStream && other !== tab) newer.add(other);
    else newer.delete(other);
    if (!mayStream()) hangUp();
  };

  function takeTurn() {
    tabs.postMessage([tab, !document.hidden]);
    newer.clear();
    if (document.hidden) hangUp();
    else wake();
  }
  document.addEventListener("visibilitychange", takeTurn);
  addEventListener("focus", takeTurn);
  addEventListener("online", takeTurn);
  addEventListener("offline", () => hangUp());
  addEventListener("pagehide", () => tabs.postMessage([tab, false]));

  /** @returns {Promise<boolean>} whether anything came */
  async function listen() {
    let watchdog = setTimeout(() => hangUp(), late), heard = false;
    await request("GET", `${source()}/events?ping=${ping}&parts=on&gzip=on&${query}`, {}, (sender) => {
      sender.addEventListener("htmx:before:request", ({ detail: { ctx } }) => (hangUp = () => ctx.request.abort()));
      sender.addEventListener("htmx:sse:after:message", () => {
        [heard, downSince] = [true, Infinity];
        showOffline(false);
        clearTimeout(watchdog);
        watchdog = setTimeout(() => {
          showOffline(true);
          hangUp();
        }, ping * 1000 + late);
      });
    });
    clearTimeout(watchdog);
    downSince = Math.min(downSince, performance.now());
    return heard;
  }

  async function keepListening() {
    for (let failures = 0; ; ) {
      failures = !mayStream() || (await listen()) ? 0 : failures + 1;
      const rest = mayStream() ? Math.min(15000, 100 * 2 ** failures) * (0.5 + Math.random() / 2) : 1000;
      await Promise.race([sleep(rest), new Promise((resolve) => (wake = resolve))]);
    }
  }

  async function keepAsking() {
    for (let answered = true; ; await sleep(answered && mayStream() ? 250 : 1000)) {
      if (!source() || document.hidden || performance.now() - downSince < 500) continue;
      const before = answered;
      answered = (await request("GET", `${source()}?${query}`)) === 200;
      showOffline(!answered && downSince < Infinity);
      if (answered && !before) wake();
    }
  }

  takeTurn();
  keepListening();
  keepAsking();
  return () => {
    hangUp();
    wake();
  };
}
