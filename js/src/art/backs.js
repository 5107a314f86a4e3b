import { drawBlankCard, traceCard } from "./card.js";
import { drawCovering } from "./picture.js";

export const BACKS = ["crimson", "midnight", "forest", "sunburst"];

/** @type {(ctx: CanvasRenderingContext2D, back: string) => void} */
export const drawBack = (ctx, back) => {
  ctx.save();
  drawBlankCard(ctx);
  traceCard(ctx, 12);
  ctx.fillStyle = ["#a3182b", "#16264f", "#17503a", "#e08a2b"][BACKS.indexOf(back)];
  ctx.fill();
  ctx.restore();
};

/** @type {(ctx: CanvasRenderingContext2D, image: ImageBitmap) => void} */
export const drawPictureBack = (ctx, image) => {
  ctx.save();
  drawBlankCard(ctx);
  drawCovering(ctx, image, 12, 12, 226, 326);
  ctx.restore();
};
