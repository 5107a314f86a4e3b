import { drawCovering } from "./picture.js";

export const FELTS = ["green", "blue", "wine", "slate", "walnut"];

/** @type {(ctx: CanvasRenderingContext2D, width: number, height: number, felt: string) => void} */
export const drawFelt = (ctx, width, height, felt) => {
  ctx.save();
  ctx.fillStyle = ["#14663f", "#17508a", "#6d1c33", "#39434f", "#55341f"][FELTS.indexOf(felt)];
  ctx.fillRect(0, 0, width, height);
  ctx.restore();
};

/** @type {(ctx: CanvasRenderingContext2D, width: number, height: number, image: ImageBitmap) => void} */
export const drawPictureFelt = (ctx, width, height, image) => {
  ctx.save();
  drawCovering(ctx, image, 0, 0, width, height);
  ctx.fillStyle = "#000a";
  ctx.fillRect(0, 0, width, height);
  ctx.restore();
};
