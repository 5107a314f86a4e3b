import { atBothEnds, drawBlankCard } from "./card.js";
import { pipLayout } from "./pips.js";
import { drawSuit, suitColour } from "./suits.js";

export const FACES = ["classic", "large-index", "four-colour"];

/** @type {(ctx: CanvasRenderingContext2D, code: string, face: string) => void} */
export const drawFace = (ctx, code, face) => {
  const [rank, suit] = [code.slice(0, -1), code.slice(-1)];
  const colour = suitColour(suit, face);
  ctx.save();
  drawBlankCard(ctx);
  atBothEnds(ctx, () => {
    ctx.font = '800 70px "Long Suit Sans"';
    ctx.textAlign = "center";
    ctx.fillStyle = colour;
    ctx.fillText(rank, 36, 68, 56);
    drawSuit(ctx, suit, 36, 102, 44, colour);
  });
  for (const { column, row } of Number(rank) ? pipLayout(rank) : [{ column: 0, row: 0 }]) {
    drawSuit(ctx, suit, 125 + 38 * column, 175 + 110 * row, 50, colour);
  }
  ctx.restore();
};
