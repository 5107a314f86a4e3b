/** The few inks that the twelve court figures share, and who wears which. */

import { fill, stroke } from "../pen.js";

export const INK = "#2a2138";
export const GOLD = "#f2c14e";
export const OLD_GOLD = "#c98d26";
export const IVORY = "#fffaf0";
export const STEEL = "#dde5ee";
export const RED = "#c9253b";
export const BLUE = "#2b56a8";
export const GREEN = "#1f7d5f";

/**
 * @typedef {{robe: string, fold: string, lining: string, wall: string, halo: string}} Livery
 * @typedef {{skin: string, shade: string, lips: string}} Complexion
 * @typedef {{hair: string, strand: string}} Hair
 * @typedef {Livery & Complexion & Hair & {rank: string, suit: string}} Sitter
 */

/**
 * Red suits dress in warm colours and black suits in cool ones, so a robe hints at its suit.
 * @type {Record<string, Livery>}
 */
const LIVERIES = {
  S: { robe: "#283a7c", fold: "#1a2655", lining: RED, wall: "#cfdaf0", halo: "#f3f6fc" },
  H: { robe: RED, fold: "#8f1730", lining: BLUE, wall: "#f9d5cf", halo: "#fef4f0" },
  C: { robe: "#1b6b58", fold: "#11473f", lining: RED, wall: "#cde5d3", halo: "#f3f9f1" },
  D: { robe: "#d8432c", fold: "#9e2524", lining: "#17677a", wall: "#fae2b0", halo: "#fff8e8" },
};
/** @type {Livery} */
const BLUE_DIAMONDS = { ...LIVERIES.D, robe: "#2470d8", fold: "#174a9c", lining: "#d8432c" };

const FAIR = { skin: "#fde0c8", shade: "#f0bb9c", lips: "#cf3a48" };
const OLIVE = { skin: "#f1c59c", shade: "#dba177", lips: "#bf3440" };
const BROWN = { skin: "#c98f62", shade: "#ad7049", lips: "#9c2536" };

const WHITE = { hair: "#f6f4f0", strand: "#a5a7b8" };
const GREY = { hair: "#c9ccd8", strand: "#7e8298" };
const BLOND = { hair: "#eeb95a", strand: "#b27522" };
const AUBURN = { hair: "#b9552a", strand: "#762b18" };
const CHESTNUT = { hair: "#7d4a2c", strand: "#452618" };
const RAVEN = { hair: "#37304a", strand: "#7a7399" };

/** @type {Record<string, [Complexion, Hair]>} */
const LOOKS = {
  KS: [FAIR, GREY],
  KH: [FAIR, WHITE],
  KC: [BROWN, RAVEN],
  KD: [OLIVE, AUBURN],
  QS: [FAIR, RAVEN],
  QH: [FAIR, BLOND],
  QC: [OLIVE, AUBURN],
  QD: [BROWN, RAVEN],
  JS: [OLIVE, CHESTNUT],
  JH: [BROWN, RAVEN],
  JC: [FAIR, BLOND],
  JD: [FAIR, AUBURN],
};

/**
 * Who sits for a court card's portrait, and in what colours.
 * @type {(rank: string, suit: string, face: string) => Sitter}
 */
export const sitterFor = (rank, suit, face) => {
  const [complexion, hair] = LOOKS[rank + suit];
  const livery = face === "four-colour" && suit === "D" ? BLUE_DIAMONDS : LIVERIES[suit];
  return { rank, suit, ...livery, ...complexion, ...hair };
};

/** @type {(ctx: CanvasRenderingContext2D, data: string) => void} */
export const outline = (ctx, data) => stroke(ctx, data, INK, 1.3);

/**
 * A flat colour inside an ink line, as on a printed card.
 * @type {(ctx: CanvasRenderingContext2D, data: string, colour: string) => void}
 */
export const inked = (ctx, data, colour) => {
  fill(ctx, data, colour);
  outline(ctx, data);
};

/**
 * A ribbon of colour along a path, with an ink line on both sides.
 * @type {(ctx: CanvasRenderingContext2D, data: string, colour: string, width: number) => void}
 */
export const braid = (ctx, data, colour, width) => {
  stroke(ctx, data, INK, width + 2.4);
  stroke(ctx, data, colour, width);
};
