// A page that waits for something names the part that will change, and is loaded again when it does.
import { all, sleep } from "../dom.js";

const selector = all("meta[name=until-changed]")[0]?.getAttribute("content");

/** @param {string} selector */
async function watch(selector) {
  for (const [shown] = all(selector); ; ) {
    await sleep(1000);
    // A redirect is not followed, since a table would take that for a visit.
    const answer = await fetch(location.href, { redirect: "manual" }).catch(() => null);
    if (!answer || answer.status >= 429) continue;
    const part = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector(selector);
    if (part && "copied" in shown.dataset) shown.replaceChildren(...part.childNodes);
    else if (part?.innerHTML !== shown.innerHTML) return location.reload();
  }
}

if (selector) watch(selector);
