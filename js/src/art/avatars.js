import { fill, oval, within } from "./pen.js";
import { drawCovering } from "./picture.js";

export const AVATARS = ["fox", "owl", "bear", "cat", "frog", "rabbit", "panda", "penguin"];

/** @type {(ctx: CanvasRenderingContext2D, avatar: string) => void} */
export const drawAvatar = (ctx, avatar) => {
  ctx.save();
  fill(ctx, oval(50, 50, 50), `hsl(${45 * AVATARS.indexOf(avatar)} 50% 60%)`);
  ctx.restore();
};

/** @type {(ctx: CanvasRenderingContext2D, image: ImageBitmap) => void} */
export const drawPictureAvatar = (ctx, image) => {
  within(ctx, oval(50, 50, 50), () => drawCovering(ctx, image, 0, 0, 100, 100));
};
