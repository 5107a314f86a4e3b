/** Shoulders and clothes. x = 0 is the middle of the card, and y is measured from its top. */

import { beads, fill, mirrored, oval, placed, star, stroke, within } from "../pen.js";
import { drawSuit } from "../suits.js";
import { braid, GOLD, INK, IVORY, inked, OLD_GOLD, outline } from "./palette.js";

/** @typedef {import("./heads.js").Part} Part */

/**
 * Gold brocade for the right shoulder: a trellis with the sitter's own suit in every gap.
 * @type {Part}
 */
const drawBrocade = (ctx, { suit, fold }) => {
  let trellis = "";
  for (let x = -56; x < 112; x += 24) trellis += `M${x} 118l96 112M${x + 96} 118l-96 112`;
  stroke(ctx, trellis, fold, 2.2);
  for (let row = 1; row < 8; row++) {
    for (let x = row % 2 ? 40 : 52; x < 110; x += 24)
      drawSuit(ctx, suit, x, 118 + 14 * row, 11, GOLD);
  }
};

/** @type {(ctx: CanvasRenderingContext2D, y: number, sitter: import("./palette.js").Sitter) => void} */
const drawPendant = (ctx, y, { robe, suit }) =>
  placed(ctx, { y }, () => {
    inked(ctx, star(12, 11.5, 9.2), GOLD);
    fill(ctx, oval(0, 0, 7.2), IVORY);
    drawSuit(ctx, suit, 0, 0, 10, robe);
  });

const MANTLE = "M16 112C40 116 66 124 82 136C98 148 104 176 106 215H16Z";
const ERMINE =
  "M14 106C34 108 54 116 66 126C62 140 50 146 46 158C42 172 42 196 42 215H22C22 170 24 140 14 106Z";
const ERMINE_TAILS = [
  [41, 121],
  [54, 127],
  [33, 136],
  [45, 141],
  [34, 156],
  [32, 176],
  [32, 196],
];

/** @type {Part} */
const drawKingsRobe = (ctx, sitter) => {
  fill(ctx, "M-26 112H26V215H-26Z", sitter.lining);
  stroke(
    ctx,
    "M-24 146l24 14l24-14M-24 158l24 14l24-14M-24 170l24 14l24-14M-24 182l24 14l24-14",
    GOLD,
    2.4,
  );
  mirrored(ctx, () => {
    fill(ctx, MANTLE, sitter.robe);
    within(ctx, MANTLE, () => {
      drawBrocade(ctx, sitter);
      braid(ctx, ERMINE, GOLD, 9);
    });
    outline(ctx, MANTLE);
    inked(ctx, ERMINE, IVORY);
    for (const [x, y] of ERMINE_TAILS) {
      placed(ctx, { x, y }, () => fill(ctx, "M0-4Q1 0 3 4L1 3L0 5.5L-1 3L-3 4Q-1 0 0-4Z", INK));
    }
    beads(ctx, "M0 152Q20 148 25 126", INK, 7.4, 6);
    beads(ctx, "M0 152Q20 148 25 126", GOLD, 5.2, 6);
  });
  drawPendant(ctx, 153, sitter);
};

const GOWN = "M30 127C48 130 68 133 80 145C92 158 96 184 96 215H0V146Z";
const BODICE = "M-30 138L-14 215H14L30 138Z";

/** @type {Part} */
const drawQueensGown = (ctx, sitter) => {
  const { skin, shade, robe, lining } = sitter;
  mirrored(ctx, () => {
    fill(ctx, GOWN, robe);
    within(ctx, GOWN, () => drawBrocade(ctx, sitter));
    outline(ctx, GOWN);
  });
  fill(ctx, BODICE, lining);
  stroke(ctx, "M-24 152L20 170L-16 186L14 202M24 152L-20 170L16 186L-14 202", GOLD, 1.6);
  mirrored(ctx, () => {
    braid(ctx, "M29 142L14 215", GOLD, 5);
    beads(ctx, "M29 142L14 215", robe, 2.4, 5);
  });
  inked(ctx, "M-9 100C-8 118-12 124-36 129Q-28 151 0 151Q28 151 38 129C16 124 12 118 14 98Z", skin);
  fill(ctx, "M-8.3 106V117Q4 120 13 104Z", shade);
  const neckline = "M-37 130Q-28 151 0 151Q28 151 39 130";
  braid(ctx, neckline, GOLD, 5.5);
  beads(ctx, neckline, lining, 2.8, 6);
  beads(ctx, "M-12 122Q1 139 16 121.5", INK, 5.4, 4.3);
  beads(ctx, "M-12 122Q1 139 16 121.5", IVORY, 3.8, 4.3);
  drawSuit(ctx, sitter.suit, 1, 139, 11, robe);
};

/**
 * The fan of lace that stands behind a queen's neck.
 * @type {(ctx: CanvasRenderingContext2D) => void}
 */
export const drawLaceCollar = (ctx) =>
  mirrored(ctx, () => {
    const rim = "M26 84C48 78 58 104 49 136";
    beads(ctx, rim, INK, 11.5, 8);
    beads(ctx, rim, IVORY, 9.2, 8);
    fill(ctx, `${rim}H10Z`, IVORY);
    beads(ctx, rim, OLD_GOLD, 2.6, 8);
    stroke(
      ctx,
      "M10 130L29 89M10 130L37 89M10 130L44 95M10 130L47 105M10 130L48 116",
      OLD_GOLD,
      0.9,
    );
  });

const SLEEVE = "M46 128C66 122 88 132 95 152C100 166 98 190 98 215H40Z";
const DOUBLET = "M0 116H14Q30 125 52 127C46 150 46 190 48 215H0";

/** @type {Part} */
const drawJacksDoublet = (ctx, sitter) => {
  const { robe, fold, lining, suit } = sitter;
  mirrored(ctx, () => {
    fill(ctx, SLEEVE, lining);
    within(ctx, SLEEVE, () => {
      braid(
        ctx,
        "M52 126C66 144 64 190 62 215M62 124C82 142 80 190 77 215M74 126C98 146 95 190 92 215",
        GOLD,
        4.6,
      );
    });
    outline(ctx, SLEEVE);
    fill(ctx, DOUBLET, robe);
    within(ctx, DOUBLET, () => {
      stroke(ctx, "M4 150l46-18M4 170l46-18M4 190l46-18M4 210l46-18", fold, 2.4);
      for (const y of [152, 172, 192]) {
        drawSuit(ctx, suit, 17, y + 3, 10, GOLD);
        drawSuit(ctx, suit, 33, y - 3.5, 10, GOLD);
      }
    });
    outline(ctx, DOUBLET);
    braid(ctx, "M52 129C46 150 46 190 48 215", IVORY, 5);
    beads(ctx, "M52 129C46 150 46 190 48 215", fold, 2.4, 5.5);
  });
  braid(ctx, "M0 126V215", GOLD, 8);
  beads(ctx, "M0 140V215", lining, 4.4, 8.5);
  inked(ctx, "M-11 100V122Q2 134 15 122V100Z", sitter.shade);
  mirrored(ctx, () => {
    inked(ctx, "M0 127Q10 124 15 114Q24 118 32 125Q26 136 16 142Q6 136 0 127Z", IVORY);
    beads(ctx, "M27 126Q23 133 16 137.5Q11 134 7 129", OLD_GOLD, 1.8, 3.4);
  });
};

/** @type {Record<string, Part>} */
export const ROBES = { K: drawKingsRobe, Q: drawQueensGown, J: drawJacksDoublet };
