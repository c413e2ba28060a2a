// The server's clock, estimated from the quickest of the last few round trips.
import { sleep } from "../dom.js";

/** @typedef {{trip: number, offset: number}} Probe the offset is from this page's clock to the server's */

/** The first probes go one after another, and the rest this many milliseconds apart. */
const firstProbes = 6, probeEvery = 4000;
const probesKept = 12;

/**
 * @param {() => string} table its address, or nothing while there is none
 * @param {boolean} tellsLag whether the server is told how long its news takes to get here
 * @returns {(pageTime: number) => number | undefined}
 */
export function keepTime(table, tellsLag) {
  /** @type {Probe[]} */
  let probes = [];
  const quickest = () => probes.reduce((best, p) => (p.trip < best.trip ? p : best), probes[0]);

  async function probe() {
    if (!table()) return;
    const url = table() + "/clock", sent = performance.now();
    const answer = await fetch(tellsLag && probes.length ? `${url}?lag=${Math.round(quickest().trip / 2)}` : url, {
      headers: { "HX-Request": "true" },
      signal: AbortSignal.timeout(3000),
    });
    const trip = performance.now() - sent, offset = Number(await answer.text()) - sent - trip / 2;
    if (!answer.ok) return;
    // Two that cannot both be right mean that one of the clocks has slept.
    probes = [...probes.filter((p) => Math.abs(p.offset - offset) <= (p.trip + trip) / 2 + 2), { trip, offset }].slice(-probesKept);
    return true;
  }

  (async () => {
    for (;;) {
      const answered = !document.hidden && (await probe().catch(() => false));
      await sleep(!answered ? 1000 : probes.length < firstProbes ? 20 : probeEvery);
    }
  })();
  // A phone's own clock stands still while it sleeps.
  document.addEventListener("visibilitychange", () => {
    probes = [];
    if (!document.hidden) probe().catch(() => {});
  });
  return (pageTime) => (probes.length ? Math.round(pageTime + quickest().offset) : undefined);
}
