// Keys, pads, buttons and links of the table.

/** @type {Record<string, string>} */
const bindings = JSON.parse(document.documentElement.dataset.keys);

/**
 * @param {HTMLButtonElement} pad
 * @param {Event} event
 */
function pressPad(pad, event) {
  pad.animate({ scale: [0.94, 1], filter: ["brightness(1.35)", "none"] }, 180);
  const { phase } = table();
  if (phase !== "paused" && phase !== "over") send(pad.value, event.timeStamp);
}

// A control lists its keys in data-keys, as codes or as rebindable actions. Codes are places
// on the keyboard, so Caps Lock and other alphabets make no difference.
addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).closest("input, textarea, select, [popover]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...form.querySelectorAll("[data-keys]:not(:disabled)")].find((c) =>
    c.dataset.keys.split(" ").some((name) => (bindings[name] ?? name) === event.code));
  if (!control) return;
  event.preventDefault();
  if (event.repeat) return;
  if (control.matches(".pad")) pressPad(control, event);
  else control.click();
});

form.addEventListener("pointerdown", (event) => {
  const pad = event.target.closest(".pad");
  if (pad && event.button === 0) pressPad(pad, event);
});
form.addEventListener("contextmenu", (event) => event.target.closest(".pad") && event.preventDefault());

/** @type {{control?: HTMLButtonElement, value?: string}} */
let clicked = {};
let picking = 0;

form.addEventListener("click", (event) => {
  // The second half of a double click is not meant for what has replaced the first half's button.
  const { control: first, value } = clicked;
  if (event.detail > 1 && first && (!first.isConnected || first.value !== value)) return event.preventDefault();
  const control = event.target.closest("button");
  clicked = { control, value: control?.value };

  const pad = event.target.closest(".pad");
  // A link with data-pick asks for the table with part of a move chosen.
  const pick = event.target.closest("a[data-pick]");
  if (pad || pick) event.preventDefault();
  // A pointer has acted already; Enter, Space and screen readers have not.
  if (pad && !event.pointerType && !event.detail) pressPad(pad, event);
  if (!pick) return;
  picking++;
  // Each pick builds on the one before, so its link is read only once that one is drawn.
  sending = sending.then(async () => {
    if (pick.href) await request("GET", pick.getAttribute("href"));
    picking--;
  });
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = /** @type {HTMLButtonElement} */ (event.submitter);
  if (!button || (button.dataset.confirm && !confirm(button.dataset.confirm))) return;
  button.closest("[popover]")?.hidePopover();
  const play = () => send(button.value, event.timeStamp);
  if (picking) sending.then(play);
  else play();
});
