// The stream of updates. It is open only while the page is visible, and opens again whatever ended it.

/** The server pings a stream after 15 quiet seconds, so a longer silence is a dead connection. */
const longestSilence = 35000;
/** HTTP/1.1 allows six connections to a host. Only this many tabs hold one; the others poll. */
const mostStreams = 3;
const tabs = new BroadcastChannel("streams");
/** @type {Set<string>} tabs that have been used since this one */
const newer = new Set();
let hangUp = () => {};
let wake = () => {};

tabs.onmessage = ({ data: [other, wantsStream] }) => {
  if (wantsStream) newer.add(other);
  else newer.delete(other);
  if (newer.size >= mostStreams) hangUp();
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
addEventListener("pagehide", () => tabs.postMessage([tab, false]));

/** @returns {Promise<boolean>} whether the stream was open and we ended it ourselves */
async function listen() {
  let watchdog, ours = false;
  await request("GET", tableURL + "/events", {
    setup(source) {
      source.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
        hangUp = () => {
          ours = true;
          ctx.request.abort();
        };
        source.addEventListener("htmx:sse:after:message", () => {
          failures = 0;
          showOffline(false);
          clearTimeout(watchdog);
          watchdog = setTimeout(ctx.request.abort, longestSilence);
        });
      });
    },
  });
  clearTimeout(watchdog);
  return ours;
}

let failures = 0;

(async () => {
  takeTurn();
  for (;;) {
    let rest = 1000;
    if (document.hidden) {
      rest = 60000;
    } else if (newer.size >= mostStreams) {
      showOffline((await request("GET", tableURL)) !== 200);
    } else if (await listen()) {
      continue;
    } else {
      showOffline(++failures > 1);
      rest = Math.min(3000, 100 * 2 ** failures) * (0.5 + Math.random() / 2);
    }
    await Promise.race([sleep(rest), new Promise((resolve) => (wake = resolve))]);
  }
})();
