/** What each figure holds. The origin is the fist, and the thing held rises from it. */

import { around, beads, fill, mirrored, oval, placed, star, stroke } from "../pen.js";
import { drawSuit, SUIT_PATHS } from "../suits.js";
import { BLUE, braid, GOLD, GREEN, INK, IVORY, inked, OLD_GOLD, RED, STEEL } from "./palette.js";

/** @typedef {import("./heads.js").Part} Part */

const WOOD = "#9a5f33";
const DARK_STEEL = "#a3b2c7";

/** @type {(ctx: CanvasRenderingContext2D, top: number, colour: string) => void} */
const drawStaff = (ctx, top, colour) => {
  braid(ctx, `M0 22V${top}`, colour, 4.6);
  stroke(ctx, `M1.3 22V${top}`, `${INK}30`, 1.6);
};

/** @type {(ctx: CanvasRenderingContext2D, x: number, y: number, angle: number) => void} */
const drawLeaf = (ctx, x, y, angle) =>
  placed(ctx, { x, y, angle }, () => {
    inked(ctx, "M0 0C-9-7-7-18 0-25C7-18 9-7 0 0Z", GREEN);
    stroke(ctx, "M0-2V-19M0-7l-3-4M0-7l3-4M0-12l-2-3M0-12l2-3", "#a9dcb4", 0.8);
  });

/** @type {(ctx: CanvasRenderingContext2D) => void} */
const drawStem = (ctx) => {
  braid(ctx, "M0 20C1-10-3-40 0-76", GREEN, 2.4);
  drawLeaf(ctx, -1, -28, 0.8);
  drawLeaf(ctx, -1, -42, -0.7);
};

/** @type {Part} */
const sword = (ctx, { lining }) => {
  fill(ctx, "M-7-18V-112L0-130L7-112V-18Z", STEEL);
  fill(ctx, "M0-18V-130L7-112V-18Z", DARK_STEEL);
  inked(ctx, "M-7-18V-112L0-130L7-112V-18Z", "#0000");
  braid(ctx, "M0-14V16", lining, 5);
  braid(ctx, "M-18-23Q-14-16 0-17Q14-16 18-23", GOLD, 4.4);
  inked(ctx, oval(-18, -24, 3.6) + oval(18, -24, 3.6) + oval(0, 18, 5), GOLD);
  inked(ctx, "M0-28L7-19L0-12L-7-19Z", GOLD);
  fill(ctx, oval(0, -19.5, 2.4), lining);
};

/** @type {Part} */
const sceptre = (ctx, { suit, robe, lining }) => {
  drawStaff(ctx, -80, GOLD);
  inked(ctx, oval(0, -34, 5.5, 3.5) + oval(0, -62, 5.5, 3.5), lining);
  inked(ctx, "M-3-70Q-4-78-11-83H11Q4-78 3-70Z", GOLD);
  placed(ctx, { y: -101 }, () => {
    if (suit === "H") inked(ctx, star(16, 23, 16), GOLD);
    else around(ctx, 8, () => inked(ctx, oval(0, -17, 5), GOLD));
    inked(ctx, oval(0, 0, 14.5), IVORY);
    drawSuit(ctx, suit, 0, suit === "H" ? 1 : -0.5, 19, robe);
  });
};

/** @type {Part} */
const axe = (ctx, { suit, robe }) => {
  drawStaff(ctx, -112, GOLD);
  mirrored(ctx, () => {
    inked(ctx, "M3-100Q11-101 15-114C26-104 26-82 15-72Q11-85 3-86Z", STEEL);
    stroke(ctx, "M16.5-107C21-99 21-87 16.5-79", DARK_STEEL, 2);
  });
  inked(ctx, "M0-130L5-117L0-110L-5-117Z", STEEL);
  inked(ctx, oval(0, -93, 7.5, 11), GOLD);
  drawSuit(ctx, suit, 0, -93, 13, robe);
  inked(ctx, oval(0, -56, 5, 3) + oval(0, -34, 5, 3), robe);
};

/** @type {Part} */
const rose = (ctx) => {
  drawStem(ctx);
  placed(ctx, { y: -88 }, () => {
    around(ctx, 5, () => inked(ctx, "M-5 14L0 24L5 14Z", GREEN));
    around(ctx, 5, () => inked(ctx, "M0 0L-11-12C-14-21-4-23 0-20C4-23 14-21 11-12Z", RED));
    around(ctx, 5, () => inked(ctx, "M0 0L-7 7C-9 14-2 15 0 13C2 15 9 14 7 7Z", "#f4909a"));
    inked(ctx, oval(0, 0, 5), GOLD);
  });
};

/** @type {Part} */
const iris = (ctx) => {
  drawStem(ctx);
  placed(ctx, { y: -80 }, () => {
    inked(ctx, "M0 0C-14-14-9-30 0-40C9-30 14-14 0 0Z", "#7f9fe0");
    stroke(ctx, "M0-6V-28", IVORY, 1.4);
    mirrored(ctx, () => {
      inked(ctx, "M0 3C0-14 10-24 18-20C25-16 23-4 16 1C17-10 8-8 0 3Z", BLUE);
      stroke(ctx, "M4-6Q9-16 16-15", GOLD, 1.5);
    });
    inked(ctx, oval(0, 2, 6, 3.4), GOLD);
  });
};

/** @type {Part} */
const daisies = (ctx) => {
  braid(ctx, "M0-50Q8-56 11-72M0-70Q-2-90 2-104", GREEN, 2);
  drawStem(ctx);
  for (const [x, y, scale] of [
    [2, -108, 1],
    [-8, -83, 0.9],
    [12, -72, 0.8],
  ]) {
    placed(ctx, { x, y, scale }, () => {
      around(ctx, 9, () => inked(ctx, oval(0, -9, 3.4, 6), IVORY));
      inked(ctx, oval(0, 0, 5), GOLD);
    });
  }
};

/** @type {Part} */
const peacockFeathers = (ctx, { lining }) => {
  for (const [angle, scale] of [
    [-0.15, 0.8],
    [0.15, 0.8],
    [0, 1],
  ]) {
    placed(ctx, { angle, scale }, () => {
      inked(ctx, "M0-24C-4-60-14-84-14-102Q-13-118 0-126Q13-118 14-102C14-84 4-60 0-24Z", GREEN);
      stroke(
        ctx,
        "M0-26V-92M0-80l-8-10M0-80l8-10M0-70l-6-9M0-70l6-9M0-60l-4-7M0-60l4-7",
        "#a9dcb4",
        0.9,
      );
      fill(ctx, oval(0, -104, 9, 11.5), GOLD);
      fill(ctx, oval(0, -103, 6, 7.5), "#39a9c4");
      fill(ctx, oval(0, -102, 3.4, 4.2), INK);
    });
  }
  drawStaff(ctx, -24, GOLD);
  inked(ctx, "M-3-20L-10-38Q0-44 10-38L3-20Z", GOLD);
  fill(ctx, oval(0, -33, 3), lining);
};

/** @type {Part} */
const halberd = (ctx, { suit, lining }) => {
  drawStaff(ctx, -100, WOOD);
  inked(
    ctx,
    "M2-88Q10-88 15-98C24-88 24-72 15-62Q10-73 2-73ZM-2-86Q-10-86-17-76Q-9-79-2-76Z",
    STEEL,
  );
  placed(ctx, { y: -114, scale: 0.3 }, () => {
    ctx.scale(0.8, 1);
    fill(ctx, SUIT_PATHS[suit], STEEL);
    stroke(ctx, SUIT_PATHS[suit], INK, 4.8);
  });
  braid(ctx, "M0-96V-68", GOLD, 5.5);
  inked(ctx, "M-3-64H3L8-46Q0-42-8-46Z", lining);
  stroke(ctx, "M-1.5-58L-3-47M1.5-58L3-47", GOLD, 1);
};

/** @type {Part} */
const torch = (ctx, { suit, robe, lining }) => {
  drawStaff(ctx, -50, WOOD);
  inked(
    ctx,
    "M-9-78C-22-88-16-98-13-108Q-10-102-7-101C-8-114-2-124 6-130C3-118 12-114 12-102Q15-104 16-109C22-96 20-86 9-78Z",
    "#ee6a2c",
  );
  fill(ctx, "M-5-78C-13-86-9-92-7-95L-3-92Q-4-104 2-111C2-100 16-92 6-78Z", GOLD);
  inked(ctx, "M-14-78H14C14-62 6-60 3-46H-3C-6-60-14-62-14-78Z", GOLD);
  drawSuit(ctx, suit, 0, -67, 12, robe);
  braid(ctx, "M-14-79H14M-4-45H4", lining, 3.4);
};

/** @type {Part} */
const arrows = (ctx, { lining }) => {
  for (const [angle, scale] of [
    [-0.14, 0.86],
    [0.14, 0.86],
    [0, 1],
  ]) {
    placed(ctx, { angle, scale }, () => {
      mirrored(ctx, () => {
        inked(ctx, "M0-84L9-94V-126L0-116Z", angle ? IVORY : lining);
        stroke(ctx, "M2-96l6-6.5M2-106l6-6.5", angle ? lining : GOLD, 2);
      });
      braid(ctx, "M0 22V-120", "#d9a862", 2.2);
    });
  }
  braid(ctx, "M-6-34H6M-7-39H7", lining, 3);
};

/** @type {Part} */
const banner = (ctx, { suit, robe }) => {
  inked(ctx, "M-18-108H20V-52L1-64L-18-52Z", robe);
  drawStaff(ctx, -62, WOOD);
  stroke(ctx, "M-14-104H16V-59.5L1-69L-14-59.5Z", GOLD, 1.2);
  drawSuit(ctx, suit, 1, -87, 24, IVORY);
  inked(ctx, "M0-130L5-118L0-109L-5-118Z", STEEL);
  braid(ctx, "M-20-109H22", GOLD, 3);
};

/** @type {Record<string, Part>} */
const HELD = {
  KS: sword,
  KH: sceptre,
  KC: sceptre,
  KD: axe,
  QS: iris,
  QH: rose,
  QC: daisies,
  QD: peacockFeathers,
  JS: halberd,
  JH: torch,
  JC: arrows,
  JD: banner,
};

/**
 * A forearm, the thing held, and the fingers closed round it.
 * @type {Part}
 */
export const drawHandAndRegalia = (ctx, sitter) => {
  const { rank, suit, skin, lining, fold } = sitter;
  inked(ctx, "M-20 2C-34 12-46 30-52 60H-8Q-10 36-4 20Z", rank === "J" ? fold : lining);
  stroke(ctx, "M-22 16Q-32 28-37 56M-15 21Q-22 34-23 56", GOLD, 1.6);
  HELD[rank + suit](ctx, sitter);
  placed(ctx, { scale: rank === "Q" ? 0.88 : 1 }, () => {
    inked(ctx, "M-19 6C-16-2-13-9-6-10L4-8V11C0 14-4 14-8 17Z", skin);
    for (const finger of ["M-2 10H5", "M-3 5H7", "M-3 0H8", "M-3-5H7"])
      braid(ctx, finger, skin, 3.8);
    inked(ctx, "M-14-3C-12-10-7-13-1-13C4-13 4-8 0-7.5Q-5-7-7-2", skin);
    braid(ctx, "M-21 5Q-16 15-7 19", IVORY, 6);
    beads(ctx, "M-21 5Q-16 15-7 19", OLD_GOLD, 2.2, 4.9);
  });
};
