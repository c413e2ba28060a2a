// A shared screen, and phones as its pads. A pad cannot know when its owner saw a card, so it
// names the moment of the press on the server's clock.
import { all } from "./dom.js";
import { keepTime } from "./shared/clock.js";
import { slaps } from "./table/moves.js";
import { form, onUpdate, tableURL } from "./table/view.js";

const isPad = form.dataset.view === "pad";
const serverTime = keepTime(() => tableURL, !isPad);

/** @type {Record<string, {buzz: number[], colour: string}>} */
const signals = {
  turn: { buzz: [40], colour: "#ffffff70" },
  good: { buzz: [60, 50, 140], colour: "#f2c663" },
  bad: { buzz: [350], colour: "#a3231a" },
};

/** @param {string} kind */
function signal(kind) {
  // Browsers refuse to buzz before the first press.
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(signals[kind].buzz);
  form.animate({ backgroundColor: [signals[kind].colour, "transparent"] }, 450);
}

let hadTurn = false, lastSlap = all("[data-slapped]")[0]?.getAttribute("value");

function watchOwnSeat() {
  const hasTurn = all(".seat.turn").length > 0, slap = all("[data-slapped]")[0], serial = slap?.getAttribute("value");
  if (slap && serial !== lastSlap) signal(slap.dataset.slapped ?? "");
  else if (hasTurn && !hadTurn) signal("turn");
  [hadTurn, lastSlap] = [hasTurn, serial ?? lastSlap];
}

if (isPad) {
  slaps.time = (pressedAt) => {
    const at = serverTime(pressedAt);
    return at ? { at } : {};
  };
  onUpdate(watchOwnSeat);
}
