// What every page does: forms, copy and share buttons, and sheets where the browser has no popovers.
import "./site/labels.js";
import "./site/grid.js";
import "./site/taps.js";
import { all, byId, hit, openSheet } from "./dom.js";

// A page restored by Back or Forward may be out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A confirmation is for once, not for each reload.
const address = new URL(location.href);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

// The answer to a post may carry a new cookie, which a second click would throw away.
let posted = -Infinity;
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method !== "post") return;
  // A download leaves the page as it is, so its password must not stay there.
  if ("download" in form.dataset) setTimeout(() => {
    form.reset();
    form.querySelector(".error")?.remove();
  });
  else if (event.timeStamp - posted < 3000) event.preventDefault();
  else posted = event.timeStamp;
});

addEventListener("click", (event) => {
  const button = hit(event, "[data-copy]");
  if (!button) return;
  /** @type {HTMLInputElement} */ (byId(button.dataset.copy ?? "")).select();
  // navigator.clipboard does not exist on plain HTTP.
  if (document.execCommand("copy")) button.textContent = button.getAttribute("value");
});

/** @param {HTMLElement | undefined} sheet */
function toggle(sheet) {
  sheet?.classList.toggle("open");
  sheet?.dispatchEvent(new Event("toggle"));
}

if (!("popover" in document.body)) {
  addEventListener("click", (event) => {
    const open = openSheet(), named = hit(event, "[popovertarget]")?.getAttribute("popovertarget");
    if (named || !hit(event, "[popover]") || hit(event, "[form=moves]")) toggle(open);
    if (named && named !== open?.id) toggle(byId(named));
  });
  addEventListener("keydown", (event) => event.key === "Escape" && toggle(openSheet()));
}

const share = all("[data-share]")[0];
if (share && "share" in navigator) {
  share.hidden = false;
  share.onclick = () => navigator.share({ title: document.title, url: share.dataset.share }).catch(() => {});
}
