/** Sunburst: Art Deco rays inside a stepped frame. */

import { around, beads, blend, fill, mirrored, oval, star, stroke, within } from "../pen.js";
import { CREAM, GOLD, panel } from "./panel.js";

const PLUM = "#4a1d3c";
const EMBER = "#dd5429";
const STEPS =
  "M-70-151H70V-139H86V-123H101V123H86V139H70V151H-70V139H-86V123H-101V-123H-86V-139H-70Z";

/** @type {(ctx: CanvasRenderingContext2D) => void} */
export const drawSunburst = (ctx) => {
  /** @param {string[]} colours */
  const glow = (colours) => blend(ctx.createRadialGradient(0, 0, 40, 0, 0, 175), colours);
  fill(ctx, panel(), PLUM);
  within(ctx, STEPS, () => {
    fill(ctx, STEPS, glow(["#f7a936", EMBER, "#a82a3c"]));
    const ray = glow(["#fff0b8", "#fbc552", "#f08a34"]);
    around(ctx, 2, () =>
      mirrored(ctx, () => {
        for (let index = 0; index < 5; index++) {
          const [from, to] = [0.25, 0.75].map((edge) => ((index + edge) * Math.PI) / 10);
          const tip = (/** @type {number} */ angle) =>
            `${200 * Math.sin(angle)} ${200 * Math.cos(angle)}`;
          fill(ctx, `M0 0L${tip(from)}L${tip(to)}Z`, ray);
        }
      }),
    );
  });
  stroke(ctx, STEPS, GOLD, 2.6);
  around(ctx, 2, () => mirrored(ctx, () => fill(ctx, "M99-156l6 7l-6 7l-6-7Z", GOLD)));
  fill(ctx, star(20, 78, 54), PLUM);
  fill(ctx, star(20, 66, 47), GOLD);
  fill(ctx, oval(0, 0, 45), PLUM);
  beads(ctx, oval(0, 0, 39), CREAM, 3.6, (Math.PI * 78) / 32);
  fill(ctx, oval(0, 0, 33), EMBER);
  fill(ctx, oval(0, 0, 25), "#f7a936");
  fill(ctx, oval(0, 0, 16), CREAM);
};
