// A preset fills in the house rules under it, and changing one of those leaves the preset.
import { all, hit } from "../dom.js";

const holder = all("[data-presets]")[0];
/** @type {Record<string, Record<string, string>>} */
const presets = JSON.parse(holder?.dataset.presets ?? "{}");
/** @param {string} selector */
const fields = (selector) => /** @type {HTMLInputElement[]} */ (all(selector));

function fillIn() {
  for (const [name, answer] of Object.entries(presets[fields("[name=preset]:checked")[0]?.value] ?? {})) {
    for (const box of fields(`input[name=${name}]`)) box.checked = answer.split(",").includes(box.value);
    for (const list of fields(`select[name=${name}]`)) list.value = answer;
  }
}

holder?.closest("form")?.addEventListener("change", (event) => {
  if (hit(event, "[data-house]")) fields("[name=preset][value=own]")[0].checked = true;
  else if (hit(event, "[value=own]")) all("[data-options]")[0].setAttribute("open", "");
  else fillIn();
});
fillIn();
