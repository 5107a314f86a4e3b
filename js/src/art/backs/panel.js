/** The printed part of a card back. Patterns are drawn with the origin at the card's centre. */

import { CARD_HEIGHT, CARD_WIDTH } from "../card.js";

export const BORDER = 13;

export const GOLD = "#f2c14e";
export const CREAM = "#fff3dc";

/**
 * Path data for the panel's outline, `inset` inside the white border.
 * @param {number} [inset]
 */
export function panel(inset = 0) {
  const x = CARD_WIDTH / 2 - BORDER - inset;
  const y = CARD_HEIGHT / 2 - BORDER - inset;
  const r = Math.max(3, 9 - inset / 2);
  const corner = (/** @type {number} */ dx, /** @type {number} */ dy) =>
    `a${r} ${r} 0 0 1 ${dx * r} ${dy * r}`;
  return `M${r - x} ${-y}H${x - r}${corner(1, 1)}V${y - r}${corner(-1, 1)}H${r - x}${corner(-1, -1)}V${r - y}${corner(1, -1)}Z`;
}
