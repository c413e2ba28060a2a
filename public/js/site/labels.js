// What only the browser can word: the labels of keys, and local times.
import { all, bindings } from "../dom.js";

/** @type {Map<string, string>} what this keyboard prints on each code */
const printed = new Map();

const { lang } = document.documentElement;

function relabel() {
  for (const kbd of all("[data-key]")) {
    const name = kbd.dataset.key ?? "";
    const code = bindings[name] ?? name;
    const label = printed.get(code) ?? code.replace(/^Digit/, "").replace(/^Key(.)/, (_, letter) => letter.toLowerCase());
    if (kbd.textContent !== label) kbd.textContent = label;
  }
  for (const time of all("time:not([title])")) {
    time.title = time.getAttribute("datetime") ?? "";
    time.textContent = new Date(time.title).toLocaleString(navigator.language.startsWith(lang) ? [] : lang, { dateStyle: "medium", timeStyle: "short" });
  }
}
relabel();
new MutationObserver(relabel).observe(document.body, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-key"] });

// Only Chromium on HTTPS or localhost tells the layout. Elsewhere each press teaches one key.
navigator.keyboard?.getLayoutMap?.().then((layout) => {
  layout.forEach((label, code) => printed.set(code, label));
  relabel();
}, () => {});
addEventListener("keydown", (event) => {
  if (!/^\S$/u.test(event.key) || event.shiftKey || event.altKey) return;
  if (printed.get(event.code) === event.key.toLowerCase()) return;
  printed.set(event.code, event.key.toLowerCase());
  relabel();
}, true);
