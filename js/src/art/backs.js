/** The back of a card. */

import { drawCrimson } from "./backs/crimson.js";
import { drawForest } from "./backs/forest.js";
import { drawMidnight } from "./backs/midnight.js";
import { BORDER, panel } from "./backs/panel.js";
import { drawSunburst } from "./backs/sunburst.js";
import { CARD_HEIGHT, CARD_WIDTH, drawBlankCard } from "./card.js";
import { stroke, within } from "./pen.js";
import { drawCovering } from "./picture.js";

/** @type {Record<string, (ctx: CanvasRenderingContext2D) => void>} */
const PATTERNS = {
  crimson: drawCrimson,
  midnight: drawMidnight,
  forest: drawForest,
  sunburst: drawSunburst,
};

export const BACKS = Object.keys(PATTERNS);

/** @type {(ctx: CanvasRenderingContext2D, drawPanel: () => void) => void} */
const insideBorder = (ctx, drawPanel) => {
  ctx.save();
  drawBlankCard(ctx);
  ctx.translate(CARD_WIDTH / 2, CARD_HEIGHT / 2);
  drawPanel();
  ctx.restore();
};

/**
 * Draw a whole card into the box from 0,0 to CARD_WIDTH, CARD_HEIGHT.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} back one of BACKS
 */
export function drawBack(ctx, back) {
  insideBorder(ctx, () => PATTERNS[back](ctx));
}

/**
 * A back with the player's own picture in place of the pattern.
 * @param {CanvasRenderingContext2D} ctx
 * @param {ImageBitmap} image
 */
export function drawPictureBack(ctx, image) {
  const width = CARD_WIDTH - 2 * BORDER;
  const height = CARD_HEIGHT - 2 * BORDER;
  insideBorder(ctx, () => {
    within(ctx, panel(), () => drawCovering(ctx, image, -width / 2, -height / 2, width, height));
    // Without a keyline a pale picture would pass for a blank face.
    stroke(ctx, panel(), "#00000040", 1.5);
  });
}
