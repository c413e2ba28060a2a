// A room's table leads back to the room, once its result has been seen.
import { all } from "./dom.js";
import { onUpdate } from "./table/view.js";

let leaving = 0;

function check() {
  const link = /** @type {HTMLAnchorElement | undefined} */ (all("#homeward")[0]);
  if (link) leaving ||= setTimeout(() => location.replace(link.href), Number(link.dataset.after));
}
onUpdate(check);
check();
