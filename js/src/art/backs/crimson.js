/** Crimson: a lace of interlocking rings behind a medallion of the four suits. */

import {
  around,
  beads,
  blend,
  fill,
  mirrored,
  oval,
  placed,
  star,
  stroke,
  within,
} from "../pen.js";
import { drawSuit } from "../suits.js";
import { CREAM, GOLD, panel } from "./panel.js";

const CRIMSON = "#b3182f";
const DEEP = "#7d0e22";
const STEP = 25;

/** @type {(ctx: CanvasRenderingContext2D) => void} */
const drawLace = (ctx) => {
  let rings = "";
  let dots = "";
  for (let x = -4 * STEP; x <= 4 * STEP; x += STEP) {
    for (let y = -6 * STEP; y <= 6 * STEP; y += STEP) rings += oval(x, y, STEP * Math.SQRT1_2);
    dots += `M${x} ${-6 * STEP}V${6 * STEP}`;
  }
  stroke(ctx, rings, "#f2a570", 0.9);
  beads(ctx, dots, GOLD, 4.4, STEP);
};

/** @type {(ctx: CanvasRenderingContext2D) => void} */
const drawMedallion = (ctx) => {
  const cartouche =
    "M0-112C10-86 44-84 58-56C66-40 66-22 78 0C66 22 66 40 58 56C44 84 10 86 0 112C-10 86-44 84-58 56C-66 40-66 22-78 0C-66-22-66-40-58-56C-44-84-10-86 0-112Z";
  stroke(ctx, cartouche, DEEP, 10);
  fill(ctx, cartouche, DEEP);
  stroke(ctx, cartouche, GOLD, 3);
  around(ctx, 2, () => {
    fill(ctx, "M0-94C7-84 6-74 0-64C-6-74-7-84 0-94Z", GOLD);
    mirrored(ctx, () => {
      fill(ctx, "M3-63C7-76 18-78 25-71C17-73 11-70 3-63Z", GOLD);
      stroke(ctx, "M14-63C26-66 38-62 43-52", GOLD, 1.4);
    });
  });
  beads(ctx, oval(0, 0, 51), GOLD, 13, (Math.PI * 102) / 28);
  fill(ctx, oval(0, 0, 51), CRIMSON);
  beads(ctx, oval(0, 0, 52.5), DEEP, 3.6, (Math.PI * 105) / 28);
  fill(ctx, oval(0, 0, 45), CREAM);
  stroke(ctx, oval(0, 0, 41.5), CRIMSON, 1);
  around(ctx, 4, (quarter) => drawSuit(ctx, "SHCD"[quarter], 0, -24, 26, CRIMSON));
  placed(ctx, { angle: Math.PI / 4 }, () => fill(ctx, star(4, 22, 4), "#dda233"));
};

/** @type {(ctx: CanvasRenderingContext2D) => void} */
const drawCornerFan = (ctx) =>
  placed(ctx, { x: 98, y: 148 }, () => {
    fill(ctx, oval(0, 0, 39), DEEP);
    stroke(ctx, oval(0, 0, 35), GOLD, 2);
    around(ctx, 16, () => fill(ctx, "M0-11C3-18 5-27 0-31C-5-27-3-18 0-11Z", GOLD));
    fill(ctx, oval(0, 0, 8), GOLD);
  });

/** @type {(ctx: CanvasRenderingContext2D) => void} */
export const drawCrimson = (ctx) => {
  fill(ctx, panel(), DEEP);
  within(ctx, panel(14), () => {
    fill(
      ctx,
      panel(),
      blend(ctx.createRadialGradient(0, 0, 60, 0, 0, 190), ["#bd162f", "#9a1027"]),
    );
    drawLace(ctx);
    around(ctx, 2, () => mirrored(ctx, () => drawCornerFan(ctx)));
  });
  stroke(ctx, panel(14), GOLD, 2);
  around(ctx, 2, () => beads(ctx, "M-105-155H105.1M105-146.1V150", CREAM, 3, 7.49));
  drawMedallion(ctx);
};
