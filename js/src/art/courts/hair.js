/** Hair, for a head that looks left. The origin is level with the eyes. */

import { oval, placed, stroke, within } from "../pen.js";
import { GOLD, inked } from "./palette.js";

/** @typedef {import("./heads.js").Part} Part */

/**
 * Hair as a shape and the strands in it: what hangs behind the head, and what falls in front.
 * @type {Record<string, {behind: [string, string], fringe: [string, string]}>}
 */
const HAIR = {
  K: {
    behind: [
      "M-25-28C-33-16-31-4-34 8C-42 14-41 28-31 30H32C45 30 47 15 38 8C35-4 37-16 28-28Z",
      "M-28-14C-29-2-28 6-31 13C-37 15-36 25-30 24M30-14C32-2 31 6 34 13C41 15 40 25 34 25C30 24 30 19 34 19",
    ],
    fringe: ["M16-26C17-14 21-8 21 4Q24 12 28 14C30 0 29-14 27-26Z", "M22-20Q25-6 25 5"],
  },
  Q: {
    behind: [
      "M0-36C-24-36-34-20-33-2C-32 10-40 16-38 28C-37 36-43 42-38 52C-33 60-22 58-20 48H22C24 62 38 64 43 54C47 44 40 38 42 28C44 16 36 10 36-2C37-20 26-36 0-36Z",
      "M-28 2C-27 14-35 20-33 30S-37 46-32 52M-24 18C-29 28-25 34-28 46M31 2C31 14 39 20 37 30S42 48 36 55M27 14C33 24 30 32 32 40S33 48 31 52M22 26C27 34 23 40 26 48",
    ],
    fringe: [
      "M-5-24C-9-15-18-13-23-8Q-25 0-24 6C-34-4-32-34-5-35C28-38 38-10 27 12Q22 12 22 4C21-12 3-11-5-24Z",
      "M-10-25C-15-18-25-18-27-6M1-24C10-16 25-16 26 4M10-26C20-22 28-16 29-6",
    ],
  },
  J: {
    behind: [
      "M-24-26C-33-14-30 0-34 12C-37 24-28 30-18 27H22C34 31 43 23 39 11C35 0 38-16 27-28Z",
      "M-28-6C-27 4-32 12-30 19Q-28 23-24 22M31-8C31 4 36 12 34 19Q32 24 27 23M26 6Q30 14 26 19",
    ],
    fringe: [
      "M-26-26Q-28-14-23-8Q-21-14-16-18Q-15-14-11-13Q-10-17-7-19Q-2-13 6-13Q4-16 5-18Q11-12 19-11Q20 0 23 8C31 0 31-16 27-28Z",
      "M23-16Q25-8 24 0M10-21Q14-16 19-15",
    ],
  },
};

/** @type {Part} */
const drawVeil = (ctx, { hair, lining }) => {
  inked(ctx, "M-46 58C-36 14-42-36 0-37C44-36 38 14 49 58Z", lining);
  stroke(ctx, "M-41 58C-31 14-39-32 0-33C41-32 33 14 44 58", GOLD, 2.4);
  inked(ctx, "M-26-10C-32 14-24 30-24 52H26C26 30 34 14 28-10Z", hair);
};

/** @type {Part} */
const drawCoils = (ctx, { hair }) => {
  for (const x of [-24, 27]) {
    placed(ctx, { x, y: 1 }, () => {
      inked(ctx, oval(0, 0, 15, 18), hair);
      within(ctx, oval(0, 0, 14.4, 17.4), () => {
        for (let offset = -24; offset <= 24; offset += 8) {
          stroke(ctx, `M${offset - 18}-18l36 36m0-36l-36 36`, GOLD, 1.1);
        }
      });
    });
  }
};

/** @type {Part} */
const drawPlaits = (ctx, { hair, strand }) => {
  for (const side of [-1, 1]) {
    for (let link = 8; link >= 0; link--) {
      const lean = link % 2 ? 1 : -1;
      const x = 1 + side * (26 - link / 3 + 3 * lean);
      placed(ctx, { x, y: 6 * link, angle: 0.6 * side * lean }, () => {
        inked(ctx, oval(0, 0, 5.2, 8.5), hair);
        stroke(ctx, "M0-3V5", strand, 1);
      });
    }
  }
};

/** @type {Record<string, Part>} The queens who do not wear their hair loose. */
const COIFFURES = { QS: drawVeil, QC: drawPlaits, QD: drawCoils };

/** @type {Part} */
export const drawHairBehind = (ctx, sitter) => {
  const { rank, suit, hair, strand } = sitter;
  if (rank + suit in COIFFURES) return COIFFURES[rank + suit](ctx, sitter);
  const [shape, strands] = HAIR[rank].behind;
  inked(ctx, shape, hair);
  stroke(ctx, strands, strand, 1.1);
};

/** @type {Part} */
export const drawFringe = (ctx, { rank, hair, strand }) => {
  const [shape, strands] = HAIR[rank].fringe;
  inked(ctx, shape, hair);
  stroke(ctx, strands, strand, 1.1);
};
