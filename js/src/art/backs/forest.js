/** Forest: a tree that grows both ways from one flower, in leaf and berry. */

import { around, fill, mirrored, oval, placed, stroke } from "../pen.js";
import { CREAM, GOLD, panel } from "./panel.js";

const SHADE = "#0f3a2e";
const GREENS = ["#8cc68a", "#3f9468", "#cfe3a4"];

/**
 * Each bough on the right of the trunk is a curve: its start, control point and tip.
 * @type {number[][]}
 */
const BOUGHS = [
  [24, -6, 52, -24, 78, -19],
  [0, -32, 46, -42, 78, -70],
  [0, -60, 44, -76, 76, -121],
  [0, -88, 26, -102, 36, -126],
];

/** @type {(ctx: CanvasRenderingContext2D, place: Parameters<typeof placed>[1], colour: string) => void} */
const drawLeaf = (ctx, place, colour) =>
  placed(ctx, place, () => {
    fill(ctx, "M0 0C-9-6-8-17 0-25C8-17 9-6 0 0Z", colour);
    stroke(ctx, "M0-1V-16", SHADE, 1);
  });

/** @type {(ctx: CanvasRenderingContext2D, bough: number[]) => void} */
const drawBough = (ctx, [x0, y0, x1, y1, x2, y2]) => {
  /** @param {number} t how far along the bough, from 0 to 1 */
  const at = (t) => {
    const [ax, ay] = [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t];
    const [dx, dy] = [x1 + (x2 - x1) * t - ax, y1 + (y2 - y1) * t - ay];
    return { x: ax + dx * t, y: ay + dy * t, angle: Math.atan2(dx, -dy) };
  };
  const pairs = Math.round(Math.hypot(x2 - x0, y2 - y0) / 22);
  for (let pair = 1; pair <= pairs; pair++) {
    const { x, y, angle } = at((pair - 0.2) / pairs);
    drawLeaf(ctx, { x, y, angle: angle - 0.8, scale: 0.85 }, GREENS[0]);
    drawLeaf(ctx, { x, y, angle: angle + 0.8, scale: 0.85 }, GREENS[1]);
  }
  drawLeaf(ctx, { ...at(1), scale: 0.85 }, GREENS[2]);
  stroke(ctx, `M${x0} ${y0}Q${x1} ${y1} ${x2} ${y2}`, GOLD, 1.7);
};

/** @type {(ctx: CanvasRenderingContext2D) => void} */
export const drawForest = (ctx) => {
  fill(ctx, panel(), SHADE);
  stroke(ctx, panel(6), GOLD, 1.8);
  around(ctx, 2, () => {
    mirrored(ctx, () => {
      for (const bough of BOUGHS) drawBough(ctx, bough);
      for (const [x, y] of [
        [94, -47],
        [93, -100],
        [58, -143],
        [18, -144],
      ]) {
        fill(ctx, oval(x - 3, y + 2, 3) + oval(x + 3.4, y + 2, 3) + oval(x, y - 3.6, 3), "#ee7d5b");
      }
    });
    stroke(ctx, "M0 0V-122", GOLD, 2.6);
    drawLeaf(ctx, { y: -120, scale: 1.15 }, GOLD);
  });
  fill(ctx, oval(0, 0, 36), SHADE);
  stroke(ctx, oval(0, 0, 33), GOLD, 2);
  around(ctx, 10, () => fill(ctx, "M0-7C8-15 7-25 0-29C-7-25-8-15 0-7Z", CREAM));
  fill(ctx, oval(0, 0, 7.5), GOLD);
};
