// A board to study: its links and forms replace it in place, and keys press its buttons.
import { all, byId, fetchInto, hit, modified } from "../dom.js";

const study = document.getElementById("study");
let turns = Promise.resolve();

/**
 * Presses wait for each other, and then go by what is there under the same id. So a quick
 * hand never acts on a board that is out of date.
 * @param {HTMLElement} pressed
 */
function press(pressed) {
  turns = turns.then(async () => {
    const control = pressed.id ? byId(pressed.id) : pressed;
    const { href, form } = /** @type {HTMLAnchorElement & HTMLButtonElement} */ (control ?? {});
    if (!study || !href && !form) return;
    const hadFocus = study.contains(document.activeElement);
    const fields = new URLSearchParams(/** @type {string[][]} */ (form ? [...new FormData(form)] : []));
    if (form && control.hasAttribute("name")) fields.set(control.getAttribute("name") ?? "", control.getAttribute("value") ?? "");
    const address = href || `${form?.action}?${fields}`;
    const status = await fetchInto(form?.method === "post" ? "POST" : "GET", address, study);
    // A page of its own says what went wrong.
    if (status !== 200) return location.assign(address);
    history.replaceState(null, "", all("[data-address]", study)[0]?.dataset.address ?? "");
    if (form?.method === "get") form.reset();
    if (hadFocus && document.activeElement === document.body) all("[data-focus]", study)[0]?.focus();
  });
}

study?.addEventListener("click", (event) => {
  const control = hit(event, "a[data-swap], a[data-square], form[data-swap] button");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  press(control);
});

addEventListener("keydown", (event) => {
  if (!study || modified(event) || hit(event, "input") || event.key.startsWith("Arrow") && hit(event, "[data-grid]")) return;
  const control = all("[aria-keyshortcuts]", study).find((c) => c.getAttribute("aria-keyshortcuts") === event.key);
  if (!control) return;
  event.preventDefault();
  press(control);
});
