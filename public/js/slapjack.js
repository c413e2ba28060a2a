// In a device's first game, points once at the first Jack, double and sandwich.
import { all, byId } from "./dom.js";
import { form, onUpdate, table } from "./table/view.js";

const pointers = all("[data-points-at]");
/** @type {string[]} the patterns that need no more pointing at */
const taught = localStorage.getItem("taught")?.split(" ") ?? [];
let card = "";

/** What the top of the pile makes, among the patterns in force. */
function pattern() {
  const [top, second, third] = all("#pile > [data-card]").map((c) => c.dataset.card?.[0]).reverse();
  const ordinary = top && !all("[data-final]").length;
  /** @type {Record<string, unknown>} */
  const holds = { jack: top === "J", double: ordinary && top === second, sandwich: ordinary && top === third };
  return pointers.map((p) => p.dataset.pointsAt ?? "").find((name) => holds[name]);
}

/** @param {string} [name] */
function pointAt(name) {
  for (const p of pointers) p.hidden = p.dataset.pointsAt !== name;
  if (name) form.dataset.pointing = name;
  else delete form.dataset.pointing;
}

/** @param {string} name */
function learn(name) {
  taught.push(name);
  localStorage.setItem("taught", taught.join(" "));
}

function teach() {
  const { phase } = table();
  const showing = phase === "playing" ? byId("pile").dataset.laid ?? "" : "";
  if (taught.includes("all") || showing === card) return;
  card = showing;
  const name = showing ? pattern() : undefined;
  const fresh = name && !taught.includes(name);
  pointAt(fresh ? name : undefined);
  if (fresh) learn(name);
  if (phase === "over") learn("all");
}

if (pointers.length && !taught.includes("all")) onUpdate(teach);
