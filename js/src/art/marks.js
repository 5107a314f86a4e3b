/** What lies under a card or over it: shadows, a glow, the ring and the named suit. */

import { CARD_HEIGHT, CARD_WIDTH, traceCard } from "./card.js";
import { drawSuit, suitColour } from "./suits.js";

const GOLD = "#f2c14e";

/** How far a blurred outline reaches beyond the card. */
export const HALO = 70;
export const SHADOW = halo("shadow", "rgb(0 0 0 / 0.42)", 13, 1);
export const LIFTED_SHADOW = halo("lifted shadow", "rgb(0 0 0 / 0.25)", 26, 1);
export const GLOW = halo("glow", GOLD, 34, 3);

/**
 * A veil over a card that does not play.
 * @type {import("../render/looks.js").Drawing}
 */
export const DIMMING = {
  key: "dimming",
  // Clear pixels all round keep its edge smooth when it leans.
  width: CARD_WIDTH + 8,
  height: CARD_HEIGHT + 8,
  draw(ctx) {
    ctx.translate(4, 4);
    traceCard(ctx, 0);
    ctx.fillStyle = "rgb(10 30 34 / 0.27)";
    ctx.fill();
  },
};

/** @param {CanvasRenderingContext2D} ctx */
export function drawRing(ctx) {
  traceCard(ctx, -7);
  for (const [colour, width] of /** @type {const} */ ([
    ["#1d1604", 17],
    [GOLD, 11],
  ])) {
    ctx.strokeStyle = colour;
    ctx.lineWidth = width;
    ctx.stroke();
  }
}

/**
 * The named suit, large and upright however the wild card lies.
 * @param {CanvasRenderingContext2D} ctx
 * @param {import("../protocol/types.js").Suit} suit
 * @param {number} grown from 0 to 1
 * @param {number} angle of the card
 * @param {string} face
 */
export function drawBadge(ctx, suit, grown, angle, face) {
  traceCard(ctx, 0);
  ctx.fillStyle = `rgb(255 250 235 / ${0.6 * grown})`;
  ctx.fill();
  ctx.save();
  ctx.translate(CARD_WIDTH / 2, CARD_HEIGHT / 2);
  ctx.rotate(-angle);
  ctx.scale(grown, grown);
  ctx.beginPath();
  ctx.arc(0, 0, 108, 0, 2 * Math.PI);
  ctx.fillStyle = "#fff";
  ctx.fill();
  ctx.strokeStyle = GOLD;
  ctx.lineWidth = 11;
  ctx.stroke();
  drawSuit(ctx, suit, 0, 0, 138, suitColour(suit, face));
  ctx.restore();
}

/**
 * A card's blurred outline.
 * @param {string} key
 * @param {string} colour
 * @param {number} blur
 * @param {number} coats
 * @returns {import("../render/looks.js").Drawing}
 */
function halo(key, colour, blur, coats) {
  const width = CARD_WIDTH + 2 * HALO;
  /** @param {CanvasRenderingContext2D} ctx */
  const draw = (ctx) => {
    // The shape lies off the canvas, and only its shadow falls on it. Shadows ignore the scale.
    const scale = ctx.getTransform().a;
    Object.assign(ctx, {
      shadowColor: colour,
      shadowBlur: blur * scale,
      shadowOffsetX: width * scale,
    });
    ctx.translate(HALO - width, HALO);
    traceCard(ctx, -2 * (coats - 1));
    for (let coat = 0; coat < coats; coat++) ctx.fill();
  };
  return { key, width, height: CARD_HEIGHT + 2 * HALO, draw };
}
