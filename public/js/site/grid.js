// In a [data-grid], an arrow key focuses the nearest link or button in its direction.
import { all, hit, modified } from "../dom.js";

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element */
function centre(element) {
  const box = element.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

addEventListener("keydown", (event) => {
  const arrow = arrows[event.key];
  if (!arrow) return;
  const grid = event.target === document.body ? all(".room [data-grid]")[0] : hit(event, "[data-grid]");
  if (!grid || event.defaultPrevented || modified(event)) return;
  event.preventDefault();
  const cells = all("a[href], button:enabled, [tabindex]", grid);
  const from = cells.find((cell) => cell === event.target);
  if (!from) return (cells.find((cell) => cell.matches("[data-focus]")) ?? cells[0])?.focus();
  const [x, y] = centre(from);
  let best = from, least = Infinity;
  for (const cell of cells) {
    const [cx, cy] = centre(cell);
    const ahead = (cx - x) * arrow[0] + (cy - y) * arrow[1];
    const cost = ahead + 2 * Math.abs((cx - x) * arrow[1] + (cy - y) * arrow[0]);
    if (ahead > 8 && cost < least) [best, least] = [cell, cost];
  }
  best.focus();
});
