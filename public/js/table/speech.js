// Says the cards and the news aloud, for a player who has asked for that.
import { all } from "../dom.js";
import { onUpdate } from "./view.js";

/** @param {string} words */
function say(words) {
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.lang = document.documentElement.lang;
  utterance.rate = 1.25;
  speechSynthesis.speak(utterance);
}

const card = () => all("#announcer > *")[0];
const news = () => all("#message:not([aria-live=off])")[0]?.textContent?.trim() ?? "";

let saidCard = card()?.id;
let saidNews = news();
if (saidNews) say(saidNews);

// A card cannot wait, so it cuts in. News follows whatever is being said.
onUpdate(() => {
  const top = card();
  if (top && top.id !== saidCard) {
    speechSynthesis.cancel();
    say(top.textContent ?? "");
  }
  saidCard = top?.id;
  const latest = news();
  if (latest && latest !== saidNews) say(latest);
  saidNews = latest;
});
