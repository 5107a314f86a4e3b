/** The blank card that every face and back is printed on. */

export const CARD_WIDTH = 250;
export const CARD_HEIGHT = 350;
const CARD_RADIUS = 18;

export const PAPER = "#fffefb";
const EDGE = "#c4bfb3";
const EDGE_WIDTH = 2;

/**
 * Start a path that follows the card's edge, `inset` inside it.
 * @param {CanvasRenderingContext2D} ctx
 * @param {number} inset
 * @param {number} [radius]
 */
export function traceCard(ctx, inset, radius = CARD_RADIUS - inset) {
  ctx.beginPath();
  ctx.roundRect(inset, inset, CARD_WIDTH - 2 * inset, CARD_HEIGHT - 2 * inset, radius);
}

/**
 * White stock with a hairline edge, which tells overlapping cards apart.
 * @param {CanvasRenderingContext2D} ctx
 */
export function drawBlankCard(ctx) {
  traceCard(ctx, EDGE_WIDTH / 2);
  ctx.fillStyle = PAPER;
  ctx.fill();
  ctx.strokeStyle = EDGE;
  ctx.lineWidth = EDGE_WIDTH;
  ctx.stroke();
}

/**
 * Draw something twice, the second time upside down, so that the card reads from either end.
 * @param {CanvasRenderingContext2D} ctx
 * @param {() => void} draw
 */
export function atBothEnds(ctx, draw) {
  for (const turned of [false, true]) {
    ctx.save();
    if (turned) ctx.transform(-1, 0, 0, -1, CARD_WIDTH, CARD_HEIGHT);
    draw();
    ctx.restore();
  }
}
