// What pages other than a live table do.
import "./pages/replay.js";
import "./pages/presets.js";
import "./pages/changes.js";
import "./pages/study.js";
import "./pages/seat.js";
import { all, hit, modified } from "./dom.js";

addEventListener("keydown", (event) => {
  // Rebinding a key by pressing it. The list's own type-ahead would go by letter, not by place.
  const list = /** @type {HTMLSelectElement | null} */ (hit(event, "select[data-binding]"));
  // Space and Enter open the list, as ever.
  if (list && !modified(event) && !["Space", "Enter"].includes(event.code) && list.querySelector(`[value="${event.code}"]`)) {
    event.preventDefault();
    list.value = event.code;
  }
  // Enter on an option starts the kind of game that the option is for.
  const option = /** @type {HTMLInputElement | null} */ (hit(event, "[data-starts] input"));
  if (option?.form && event.key === "Enter") {
    event.preventDefault();
    option.form.requestSubmit(all(`[name=opponent][value=${hit(event, "[data-starts]")?.dataset.starts}]`, option.form)[0]);
  }
});

addEventListener("change", (event) => /** @type {HTMLFormElement | null} */ (hit(event, "[data-sends-changes]"))?.requestSubmit());

// Some answers suggest others, which can still be changed.
addEventListener("change", (event) => {
  const { value, form } = /** @type {HTMLInputElement} */ (event.target);
  /** @type {Record<string, string>} */
  const answers = JSON.parse(hit(event, "[data-suggests]")?.dataset.suggests ?? "{}")[value] ?? {};
  for (const [name, answer] of Object.entries(answers)) {
    /** @type {RadioNodeList} */ (form?.elements.namedItem(name)).value = answer;
  }
});

addEventListener("click", (event) => hit(event, "[data-print]") && print());

// The address says how much of a history has been loaded, so that Back finds it all again.
addEventListener("htmx:after:swap", () => {
  const list = all("[data-page-size]")[0];
  if (!list) return;
  const address = new URL(location.href);
  address.searchParams.set("pages", String(Math.ceil(all("[data-result]").length / Number(list.dataset.pageSize))));
  history.replaceState(null, "", address);
});

// Unlike autofocus, this leaves what is above the control on the screen. It waits, since going
// to an anchor drops the focus.
addEventListener("load", () => setTimeout(() => all("[data-ready]")[0]?.focus({ preventScroll: true })));

// The browser knows the names of the time zones, which the server can only check.
all("[data-time-zones]")[0]?.append(...Intl.supportedValuesOf("timeZone").map((name) => new Option(name)));
