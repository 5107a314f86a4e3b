/** Midnight: a star chart, with a compass star inside the phases of the moon. */

import { around, beads, blend, fill, oval, placed, star, stroke } from "../pen.js";
import { CREAM, GOLD, panel } from "./panel.js";

const NIGHT = "#111b45";
/** Each is x, y and size. */
const STARS = [
  [-78, -128, 10],
  [-52, -104, 5],
  [-84, -78, 7],
  [-44, -136, 4],
  [46, -132, 6],
  [80, -120, 9],
  [60, -96, 4],
  [86, -72, 6],
];

/** @type {(ctx: CanvasRenderingContext2D) => void} */
const drawSky = (ctx) => {
  stroke(ctx, "M-44-136L-78-128L-52-104L-84-78M46-132L80-120L60-96L86-72", "#8fa6e8aa", 0.9);
  for (const [x, y, size] of STARS) {
    placed(ctx, { x, y, scale: size / 10 }, () =>
      fill(ctx, star(4, 10, 3), size > 6 ? GOLD : CREAM),
    );
  }
  beads(
    ctx,
    "M-92-142Q-20-70 30-146M-92-104Q-20-160 64-142M94-46Q100-130 28-96M-94-50Q-70-100-26-94",
    "#c9d6ff",
    1.8,
    23,
  );
  fill(ctx, "M-12-135A19 19 0 1 0 12-135A14.5 14.5 0 1 1-12-135Z", GOLD);
};

/** @type {(ctx: CanvasRenderingContext2D, eighth: number) => void} */
const drawMoon = (ctx, eighth) => {
  const lit = [
    oval(0, 0, 9),
    "M0-9A9 9 0 0 1 0 9Z",
    "M0-9A9 9 0 0 1 0 9A11 11 0 0 0 0-9Z",
    "M0-9A9 9 0 0 0 0 9Z",
  ];
  placed(ctx, { y: -66 }, () => {
    fill(ctx, oval(0, 0, 9), "#34488f");
    fill(ctx, lit[eighth % 4], CREAM);
  });
  placed(ctx, { angle: Math.PI / 8 }, () => fill(ctx, oval(0, -66, 2), GOLD));
};

/** @type {(ctx: CanvasRenderingContext2D) => void} */
export const drawMidnight = (ctx) => {
  fill(ctx, panel(), blend(ctx.createRadialGradient(0, 0, 50, 0, 0, 190), ["#2c4296", NIGHT]));
  stroke(ctx, panel(7), GOLD, 1.8);
  around(ctx, 2, () => drawSky(ctx));
  fill(ctx, oval(0, 0, 81), NIGHT);
  stroke(ctx, oval(0, 0, 81) + oval(0, 0, 51), GOLD, 2);
  beads(ctx, oval(0, 0, 87), GOLD, 2.2, (Math.PI * 174) / 72);
  around(ctx, 8, (eighth) => drawMoon(ctx, eighth));
  fill(ctx, star(32, 44, 20), "#34488f");
  for (const place of [{ angle: Math.PI / 4, scale: 0.72 }, {}]) {
    placed(ctx, place, () =>
      around(ctx, 4, () => {
        fill(ctx, "M0 0L-10-10L0-49L10-10Z", "#fbe3a0");
        fill(ctx, "M0 0V-49L10-10Z", "#d99f2e");
      }),
    );
  }
};
