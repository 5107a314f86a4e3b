/** The aces: one large pip, and for the ace of spades the engraving that tradition asks for. */

import { CARD_HEIGHT, CARD_WIDTH, PAPER } from "./card.js";
import { beads, fill, mirrored, oval, placed, star, stroke } from "./pen.js";
import { drawSuit, SUIT_PATHS } from "./suits.js";

const GOLD = "#f2c14e";
const OLD_GOLD = "#c98d26";
const LEAF = "M0 0C-4-3-4-9 0-13C4-9 4-3 0 0Z";

/** @type {(ctx: CanvasRenderingContext2D, colour: string) => void} */
const drawEngravedSpade = (ctx, colour) => {
  placed(ctx, { scale: 1.72 }, () => {
    stroke(ctx, SUIT_PATHS.S, OLD_GOLD, 6);
    stroke(ctx, SUIT_PATHS.S, PAPER, 4.2);
    fill(ctx, SUIT_PATHS.S, colour);
  });
  mirrored(ctx, () => {
    const inlay = "M0-72C14-50 34-34 50-18C62-6 69 5 69 19C69 37 57 48 41 48C24 48 12 38 0 18";
    stroke(ctx, inlay, GOLD, 1.5);
    stroke(
      ctx,
      "M0 18C14 30 26 40 41 40C54 40 61 30 61 19C61 6 51-1 42 0C31 1 27 11 29 19C31 28 43 30 47 23C50 17 45 11 40 14",
      PAPER,
      2,
    );
    fill(ctx, oval(40.5, 17, 3.4), GOLD);
    stroke(ctx, "M0-26C4-36 14-38 19-32C23-26 17-21 14-25M20-8C26-16 36-16 42-12", PAPER, 1.6);
    for (const [x, y, angle] of [
      [22, -12, 0.3],
      [30, -14, 0.5],
      [44, -10, 2.1],
      [0, -40, 0],
      [2, -39, 0.9],
    ]) {
      placed(ctx, { x, y, angle, scale: x ? 0.85 : 1.4 }, () => fill(ctx, LEAF, GOLD));
    }
  });
  placed(ctx, { y: -4 }, () => {
    fill(ctx, star(8, 20, 8), GOLD);
    fill(ctx, oval(0, 0, 5.5), colour);
    fill(ctx, oval(0, 0, 3), PAPER);
  });
  beads(ctx, "M0 36V72", GOLD, 3.2, 8);
  mirrored(ctx, () => {
    stroke(ctx, "M0 106C14 96 26 112 40 106C48 102 45 94 39 96", OLD_GOLD, 1.6);
    stroke(ctx, "M0-106C8-100 16-104 18-109", OLD_GOLD, 1.6);
  });
  drawSuit(ctx, "D", 0, 113, 12, OLD_GOLD);
  drawSuit(ctx, "D", 0, -115, 14, OLD_GOLD);
};

/** @type {(ctx: CanvasRenderingContext2D, suit: string, colour: string) => void} */
export const drawAce = (ctx, suit, colour) =>
  placed(ctx, { x: CARD_WIDTH / 2, y: CARD_HEIGHT / 2 }, () => {
    if (suit === "S") placed(ctx, { y: -6, scale: 0.94 }, () => drawEngravedSpade(ctx, colour));
    else drawSuit(ctx, suit, 0, 0, 124, colour);
  });
