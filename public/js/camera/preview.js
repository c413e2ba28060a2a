// Showing players what the tracker sees.
import { all, byId } from "../dom.js";

const canvas = /** @type {HTMLCanvasElement} */ (byId("camera-hands"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
const bones = [[0, 1, 2, 3, 4], [0, 5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16], [0, 17, 18, 19, 20], [5, 9, 13, 17]];

/** @param {import("./gestures.js").Landmark[][]} hands */
export function drawHands(hands) {
  pen.clearRect(0, 0, canvas.width, canvas.height);
  Object.assign(pen, { strokeStyle: "#f2c663", lineWidth: 6, lineCap: "round", lineJoin: "round" });
  for (const hand of hands) {
    for (const chain of bones) {
      pen.beginPath();
      for (const i of chain) pen.lineTo(hand[i].x * canvas.width, hand[i].y * canvas.height);
      pen.stroke();
    }
  }
}

/**
 * Where cards fall, a ring on the field follows a seat's palm.
 * @param {string} seat
 * @param {{x: number, y: number}} [palm]
 */
export function drawPalm(seat, palm) {
  const box = all("[data-field]")[0]?.getBoundingClientRect(), drawn = all(".palm.seat" + seat)[0];
  if (!box || !palm) return drawn?.remove();
  const ring = drawn ?? document.body.appendChild(Object.assign(document.createElement("i"), { className: "palm seat" + seat }));
  ring.style.translate = `${box.x + palm.x * box.width}px ${box.y + palm.y * box.height}px`;
}
