/** The portrait at a seat: a disc that fills the box from 0,0 to 100,100. */

import { ANIMALS } from "./animals.js";
import { fill, oval, placed, within } from "./pen.js";
import { drawCovering } from "./picture.js";

export const AVATARS = Object.keys(ANIMALS);

const DISC = oval(50, 50, 50);

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} avatar one of AVATARS
 */
export function drawAvatar(ctx, avatar) {
  const { disc, draw } = ANIMALS[avatar];
  within(ctx, DISC, () => {
    fill(ctx, DISC, disc);
    fill(ctx, oval(50, 50, 43), "#ffffff29");
    placed(ctx, { x: 50, y: 51 }, () => draw(ctx));
  });
}

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {ImageBitmap} image
 */
export function drawPictureAvatar(ctx, image) {
  within(ctx, DISC, () => {
    // A picture with clear parts is still a disc.
    fill(ctx, DISC, "#e9e4d8");
    drawCovering(ctx, image, 0, 0, 100, 100);
  });
}
