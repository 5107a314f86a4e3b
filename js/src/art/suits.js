/** The four suits, as paths, so that they look the same on every device. */

import { fill, placed } from "./pen.js";

/**
 * SVG path data in a 100 by 100 box centred on 0,0.
 * @type {Record<string, string>}
 */
export const SUIT_PATHS = {
  S: "M0-50C9-33 22-23 32-13C40-5 44 2 44 11C44 24 35 32 24 32C15 32 8 28 4 21C5 34 9 43 18 50H-18C-9 43-5 34-4 21C-8 28-15 32-24 32C-35 32-44 24-44 11C-44 2-40-5-32-13C-22-23-9-33 0-50Z",
  H: "M0 48C-8 34-20 23-30 12C-40 1-47-8-47-21C-47-36-37-46-24-46C-12-46-3-38 0-26C3-38 12-46 24-46C37-46 47-36 47-21C47-8 40 1 30 12C20 23 8 34 0 48Z",
  C: "M0-49C13-49 22-39 22-27C22-20 19-14 13-8C17-11 22-12 27-12C39-12 48-2 48 10C48 23 39 32 26 32C16 32 8 27 4 18C4 33 9 43 18 50H-18C-9 43-4 33-4 18C-8 27-16 32-26 32C-39 32-48 23-48 10C-48-2-39-12-27-12C-22-12-17-11-13-8C-19-14-22-20-22-27C-22-39-13-49 0-49Z",
  D: "M0-50Q17-22 40 0Q17 22 0 50Q-17 22-40 0Q-17-22 0-50Z",
};

const BLACK = "#1a1c28";
const RED = "#cf1f33";

/** @type {Record<string, string>} */
const TWO_COLOURS = { S: BLACK, H: RED, C: BLACK, D: RED };
/** @type {Record<string, string>} */
const FOUR_COLOURS = { S: BLACK, H: RED, C: "#0f7a3d", D: "#1560cf" };

/**
 * The ink that a suit is printed in.
 * @param {string} suit
 * @param {string} [face] one of FACES
 */
export function suitColour(suit, face) {
  return (face === "four-colour" ? FOUR_COLOURS : TWO_COLOURS)[suit];
}

/**
 * Draw a suit `size` tall, centred at x, y.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} colour
 */
export function drawSuit(ctx, suit, x, y, size, colour) {
  placed(ctx, { x, y, scale: size / 100 }, () => fill(ctx, SUIT_PATHS[suit], colour));
}
