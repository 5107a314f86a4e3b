/** The surface that the game is played on. Every one is dark enough for white text. */

import { blankCanvas, clothTile, woodTile } from "./grain.js";
import { blend } from "./pen.js";
import { drawCovering } from "./picture.js";

/** @type {Record<string, string[]>} Colours from the pool of light out to the corners. */
const LIGHTING = {
  green: ["#1a7a4c", "#177046", "#115c3a", "#0b432b", "#062b1c"],
  blue: ["#2169a6", "#1d5f99", "#164c80", "#0f3661", "#092240"],
  wine: ["#8f2642", "#83213c", "#6b1931", "#4e1124", "#320a18"],
  slate: ["#526071", "#4a5767", "#3b4654", "#2a323e", "#1a2028"],
  walnut: ["#774a2b", "#6e4327", "#5b361f", "#442716", "#2b180d"],
};

export const FELTS = Object.keys(LIGHTING);

const LIGHT_STEP = 3;

/**
 * Fill the table with an oval of light that hangs a little above its middle.
 * @type {(ctx: CanvasRenderingContext2D, width: number, height: number, colours: string[]) => void}
 */
const drawLight = (ctx, width, height, colours) => {
  // A gradient is slow over a large table, and so smooth that a coarse copy looks the same.
  const coarse = blankCanvas(1 + width / LIGHT_STEP, 1 + height / LIGHT_STEP);
  coarse.scale(coarse.canvas.width, coarse.canvas.height);
  coarse.fillStyle = blend(coarse.createRadialGradient(0.5, 0.44, 0, 0.5, 0.48, 0.76), colours);
  coarse.fillRect(0, 0, 1, 1);
  ctx.imageSmoothingEnabled = false;
  ctx.drawImage(coarse.canvas, 0, 0, width, height);
};

/**
 * The shadow of the table's rim, which sinks the surface below it.
 * @type {(ctx: CanvasRenderingContext2D, width: number, height: number) => void}
 */
const drawRimShadow = (ctx, width, height) => {
  const depth = 18;
  /** @type {(x0: number, y0: number, x1: number, y1: number) => void} */
  const fadeFrom = (x0, y0, x1, y1) => {
    ctx.fillStyle = blend(ctx.createLinearGradient(x0, y0, x1, y1), ["#0004", "#0001", "#0000"]);
    ctx.fillRect(x0, y0, x1 - x0 || width, y1 - y0 || height);
  };
  fadeFrom(0, 0, 0, depth);
  fadeFrom(0, height, 0, height - depth);
  fadeFrom(0, 0, depth, 0);
  fadeFrom(width, 0, width - depth, 0);
};

/**
 * @param {CanvasRenderingContext2D} ctx already scaled by the pixel ratio
 * @param {number} width in CSS pixels
 * @param {number} height
 * @param {string} felt one of FELTS
 */
export function drawFelt(ctx, width, height, felt) {
  const wooden = felt === "walnut";
  ctx.save();
  drawLight(ctx, width, height, LIGHTING[felt]);
  const grain = ctx.createPattern(wooden ? woodTile() : clothTile(), "repeat");
  if (grain) {
    ctx.imageSmoothingEnabled = wooden;
    ctx.fillStyle = grain;
    ctx.fillRect(0, 0, width, height);
  }
  drawRimShadow(ctx, width, height);
  ctx.restore();
}

/** Even over pure white, the thinnest part of this veil leaves white text at 4.5 to 1. */
const VEIL = ["#080c149e", "#080c14a6", "#080c14d0"];

/**
 * A table with the player's own picture as its surface.
 * @param {CanvasRenderingContext2D} ctx already scaled by the pixel ratio
 * @param {number} width in CSS pixels
 * @param {number} height
 * @param {ImageBitmap} image
 */
export function drawPictureFelt(ctx, width, height, image) {
  ctx.save();
  // A picture with clear parts must not let the page show through.
  ctx.fillStyle = LIGHTING.slate[0];
  ctx.fillRect(0, 0, width, height);
  drawCovering(ctx, image, 0, 0, width, height);
  drawLight(ctx, width, height, VEIL);
  drawRimShadow(ctx, width, height);
  ctx.restore();
}
