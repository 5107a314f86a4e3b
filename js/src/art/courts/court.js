/** Jacks, queens and kings: one half-length portrait, printed from both ends of the card. */

import { atBothEnds, CARD_HEIGHT, CARD_WIDTH } from "../card.js";
import { around, beads, fill, oval, placed, stroke, within } from "../pen.js";
import { HEADWEAR } from "./crowns.js";
import { drawHairBehind } from "./hair.js";
import { drawHead } from "./heads.js";
import { GOLD, INK, IVORY, inked, OLD_GOLD, sitterFor } from "./palette.js";
import { drawHandAndRegalia } from "./regalia.js";
import { drawLaceCollar, ROBES } from "./robes.js";

/** @typedef {import("./heads.js").Part} Part */

/** The picture's frame, which steps aside for the two corner indices. */
const FRAME =
  "M78 12H228Q238 12 238 22V212Q238 222 228 222H202Q182 222 182 242V328Q182 338 172 338H22Q12 338 12 328V138Q12 128 22 128H48Q68 128 68 108V22Q68 12 78 12Z";
/** The sash hides the seam between the two halves, and is the same upside down. */
const SASH = "M0 170C40 158 85 160 125 175S210 192 250 180";
const ABOVE_SASH = `${SASH}V0H0Z`;

const EYE_LEVEL = 80;
const LOOKING_RIGHT = new Set(["KS", "KD", "QH", "QC", "JS", "JH"]);

/** @type {Part} */
const drawHalo = (ctx, { halo }) => {
  fill(ctx, oval(2, EYE_LEVEL, 56), halo);
  stroke(ctx, oval(2, EYE_LEVEL, 56), GOLD, 1.6);
  beads(ctx, oval(2, EYE_LEVEL, 61), OLD_GOLD, 1.8, 6);
};

/** @type {Part} */
const drawFigure = (ctx, sitter) => {
  /** @param {Part} part */
  const atHead = (part) =>
    placed(ctx, { x: 1, y: EYE_LEVEL }, () => {
      if (LOOKING_RIGHT.has(sitter.rank + sitter.suit)) ctx.scale(-1, 1);
      part(ctx, sitter);
    });
  // The queen of spades wears a veil instead.
  if (sitter.rank === "Q" && sitter.suit !== "S") drawLaceCollar(ctx);
  atHead(drawHairBehind);
  ROBES[sitter.rank](ctx, sitter);
  atHead(drawHead);
  atHead(HEADWEAR[sitter.rank]);
};

/** @type {Part} */
const drawSash = (ctx, { fold, lining }) => {
  stroke(ctx, SASH, INK, 15.5);
  stroke(ctx, SASH, GOLD, 13);
  stroke(ctx, SASH, fold, 7.5);
  atBothEnds(ctx, () => beads(ctx, "M125 175C165 190 210 192 250 180", IVORY, 3.4, 7));
  placed(ctx, { x: CARD_WIDTH / 2, y: CARD_HEIGHT / 2 }, () => {
    around(ctx, 8, () => inked(ctx, oval(0, -7.5, 3.8), GOLD));
    inked(ctx, oval(0, 0, 5.5), lining);
  });
};

/**
 * The framed, double-ended figure of a classic court card.
 * @type {(ctx: CanvasRenderingContext2D, rank: string, suit: string, face: string) => void}
 */
export const drawCourt = (ctx, rank, suit, face) => {
  const sitter = sitterFor(rank, suit, face);
  within(ctx, FRAME, () => {
    fill(ctx, FRAME, sitter.wall);
    atBothEnds(ctx, () =>
      within(ctx, ABOVE_SASH, () => {
        ctx.translate(CARD_WIDTH / 2, 0);
        drawHalo(ctx, sitter);
        drawFigure(ctx, sitter);
        placed(ctx, { x: 83, y: 150 }, () => drawHandAndRegalia(ctx, sitter));
      }),
    );
    drawSash(ctx, sitter);
  });
  stroke(ctx, FRAME, OLD_GOLD, 2);
};

/** The single portrait's frame, clear of a large index. */
const NICHE =
  "M116 12H228Q238 12 238 22V328Q238 338 228 338H22Q12 338 12 328V202Q12 192 22 192H86Q106 192 106 172V22Q106 12 116 12Z";

/**
 * One large upright figure, for the large-index face.
 * @type {(ctx: CanvasRenderingContext2D, rank: string, suit: string, face: string) => void}
 */
export const drawPortrait = (ctx, rank, suit, face) => {
  const sitter = sitterFor(rank, suit, face);
  within(ctx, NICHE, () => {
    fill(ctx, NICHE, sitter.wall);
    placed(ctx, { x: 170, y: 44, scale: 1.38 }, () => {
      drawHalo(ctx, sitter);
      drawFigure(ctx, sitter);
    });
  });
  stroke(ctx, NICHE, OLD_GOLD, 2);
};
