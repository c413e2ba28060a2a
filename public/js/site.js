// What every page does.
import "./site/labels.js";
import "./site/grid.js";
import "./site/controls.js";

// A page restored by Back or Forward may be out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A confirmation is for once, not for each reload.
const address = new URL(location.href);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}
