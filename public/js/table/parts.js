// Teaches htmx to swap an update that has only a table's changed parts. Each goes out of band, by its id,
// but all in one swap: with hx-swap-oob on each, they take longer than morphing the whole table.
import { byId } from "../dom.js";

/** @type {HtmxInternals} */
let internals;

/**
 * @param {Element} to
 * @param {Element} from
 */
function copyAttributes(to, from) {
  for (const name of to.getAttributeNames()) {
    if (!from.hasAttribute(name)) to.removeAttribute(name);
  }
  for (const name of from.getAttributeNames()) {
    const value = from.getAttribute(name) ?? "";
    if (to.getAttribute(name) !== value) to.setAttribute(name, value);
  }
}

/**
 * Replaces an element's children, but keeps those that the new ones begin with. So a pile
 * loses one card and gains one, and the others are not painted again.
 * @param {Element} old
 * @param {Element} part
 */
function refill(old, part) {
  const fresh = [...part.childNodes];
  for (const child of [...old.childNodes]) {
    if (child.isEqualNode(fresh[0] ?? null)) fresh.shift();
    else child.remove();
  }
  old.append(...fresh);
}

/** @param {Element} part */
function swap(part) {
  const old = document.getElementById(part.id);
  // A part is missing only when the seats have changed, and the page is about to load again.
  if (!old) return;
  if (old.tagName !== part.tagName) return old.replaceWith(part);
  const sameInside = part.hasAttribute("data-same-inside");
  part.removeAttribute("data-same-inside");
  copyAttributes(old, part);
  if (sameInside) return;
  // Morphing keeps the state of elements that change, at a cost. A line of text has none, and a template can say that a part has none.
  if (old.matches("p, strong, input, [data-stateless]") && !old.contains(document.activeElement)) refill(old, part);
  else internals.morph(old, part, true);
}

htmx.registerExtension("parts", {
  init: (given) => (internals = given),
  htmx_before_swap(_, { tasks: [task] }) {
    if (task?.fragment.firstElementChild?.hasAttribute("data-in-parts")) task.swapSpec.style = "parts";
  },
  // What the reader has unfolded stays so.
  htmx_before_morph_attr: (element, { attrName, newValue }) => !(element.matches("details") && attrName === "open" && newValue === null),
  handle_swap(style, _, fragment) {
    const update = fragment.firstElementChild;
    if (style !== "parts" || !update) return false;
    update.removeAttribute("data-in-parts");
    copyAttributes(byId("table"), update);
    [...update.children].forEach(swap);
    return [];
  },
});
