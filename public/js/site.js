// What every page does: key labels, local times, copy buttons and arrow keys in grids.
(() => {
  "use strict";

  /** @type {Record<string, string>} KeyboardEvent.code by action */
  const bindings = JSON.parse(document.documentElement.dataset.keys ?? "{}");
  /** @type {Map<string, string>} what this keyboard prints on each code */
  const printed = new Map();

  function labelKeys() {
    for (const kbd of document.querySelectorAll("[data-key]")) {
      const name = kbd.getAttribute("data-key") ?? "";
      const code = bindings[name] ?? name;
      const label = printed.get(code) ?? code.replace(/^Digit/, "").replace(/^Key(.)/, (_, l) => l.toLowerCase());
      if (kbd.textContent !== label) kbd.textContent = label;
    }
  }

  function localiseTimes() {
    for (const time of document.querySelectorAll("time:not([title])")) {
      const iso = time.getAttribute("datetime") ?? "";
      time.setAttribute("title", iso);
      time.textContent = new Date(iso).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    }
  }

  function refresh() {
    labelKeys();
    localiseTimes();
  }
  refresh();
  new MutationObserver(refresh).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-key"] });

  // Only Chromium on HTTPS or localhost tells the layout. Elsewhere each press teaches one key.
  navigator.keyboard?.getLayoutMap?.().then((layout) => {
    layout.forEach((label, code) => printed.set(code, label));
    labelKeys();
  }, () => {});
  addEventListener("keydown", (event) => {
    if (!/^\S$/u.test(event.key) || event.shiftKey || event.altKey) return;
    printed.set(event.code, event.key.toLowerCase());
    labelKeys();
  }, true);

  addEventListener("click", (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-copy]");
    if (!button) return;
    /** @type {HTMLInputElement} */ (document.getElementById(button.getAttribute("data-copy"))).select();
    // navigator.clipboard does not exist on plain HTTP.
    if (document.execCommand("copy")) button.textContent = "Copied";
  });

  /** @type {Record<string, [number, number]>} */
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

  /** @param {Element} element */
  function centre(element) {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  // In a [data-grid], an arrow key focuses the nearest link or button in its direction.
  addEventListener("keydown", (event) => {
    const arrow = arrows[event.key];
    const from = document.activeElement;
    const grid = from === document.body ? document.querySelector(".room [data-grid]") : from?.closest("[data-grid]");
    if (!arrow || !grid || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const cells = [...grid.querySelectorAll("a[href], button:enabled, [tabindex]")];
    if (!cells.includes(from)) return (cells.find((cell) => cell.matches("[data-focus]")) ?? cells[0])?.focus();
    const [x, y] = centre(from);
    let best, least = Infinity;
    for (const cell of cells) {
      const [cx, cy] = centre(cell);
      const ahead = (cx - x) * arrow[0] + (cy - y) * arrow[1];
      const cost = ahead + 2 * Math.abs((cx - x) * arrow[1] + (cy - y) * arrow[0]);
      if (ahead > 8 && cost < least) [best, least] = [cell, cost];
    }
    best?.focus();
  });

  // The answer to a post may carry a new cookie, which a second click would throw away.
  let posted = -Infinity;
  addEventListener("submit", (event) => {
    if (event.defaultPrevented || /** @type {HTMLFormElement} */ (event.target).method !== "post") return;
    if (event.timeStamp - posted < 3000) event.preventDefault();
    else posted = event.timeStamp;
  });

  // A page restored by Back or Forward may be out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
