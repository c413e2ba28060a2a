// Shows in the tab's title and icon that it is the reader's turn, at a table or on the landing page.
import { all, fetchInto } from "./dom.js";

const [mark] = all("meta[name=turn]"), [icon] = all("link[rel=icon]"), [table] = all("[data-table]"), [list] = all("[data-waiting]");
const usual = { title: document.title, icon: icon.getAttribute("href") ?? "" };

/** @param {boolean} awaited */
function show(awaited) {
  document.title = awaited ? `${mark.getAttribute("content")} · ${usual.title}` : usual.title;
  const wanted = awaited ? mark.dataset.icon ?? "" : usual.icon;
  if (icon.getAttribute("href") !== wanted) icon.setAttribute("href", wanted);
}

const look = () => show(all("[data-awaited]").length > 0);
new MutationObserver(look).observe(table ?? list, { subtree: true, childList: true, attributes: true });
document.addEventListener("visibilitychange", look);
look();

// A hidden table has no stream, and the landing page never has one.
setInterval(async () => {
  if (list) await fetchInto("GET", list.dataset.waiting ?? "", list);
  else if (document.hidden) await fetch(table.dataset.table + "/turn").then((answer) => answer.json()).then(show, () => {});
}, 5000);
