/** Whether the score sheet has room for whole cards. Pure. */

/** @import { Layout } from "./table.js" */

/**
 * Whether every hand fits as whole cards with their points under them. It errs towards no.
 * @param {Layout} layout
 * @param {number[]} hands how many cards are in each
 * @param {boolean} over the match has ended, so the sheet has more buttons
 */
export function fitsInFull({ width, height, shape, unit }, hands, over) {
  const size = Math.max(unit, 1);
  const column =
    shape === "portrait"
      ? Math.min(width, 480 * unit) - 48 * unit
      : Math.min(width - (shape === "desktop" ? 280 : 70) * size, 832 * unit) / 2 - 36 * unit;
  const perRow = Math.max(1, Math.floor((column - 185 * unit) / (20 * size)));
  const rows = hands.reduce((sum, cards) => sum + Math.max(1, Math.ceil(cards / perRow)), 0);
  const rest = {
    portrait: over ? 400 : 310,
    landscape: over ? 130 : 80,
    desktop: over ? 220 : 180,
  };
  return rows * (shape === "desktop" ? 68 : 62) * size <= height - rest[shape] * size;
}
