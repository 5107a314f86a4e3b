/** The front of a card. */

import { drawAce } from "./aces.js";
import { atBothEnds, CARD_HEIGHT, CARD_WIDTH, drawBlankCard, traceCard } from "./card.js";
import { drawCourt, drawPortrait } from "./courts/court.js";
import { blend, placed } from "./pen.js";
import { pipLayout } from "./pips.js";
import { drawSuit, suitColour } from "./suits.js";

export const FACES = ["classic", "large-index", "four-colour"];

const COURTS = ["J", "Q", "K"];

/**
 * A corner index: the rank, no wider than `width`, over its suit. In a hand only this shows.
 * @typedef {object} Index
 * @property {number} x
 * @property {number} width
 * @property {number} baseline
 * @property {number} fontSize
 * @property {number} suitY
 * @property {number} suitSize
 */

/** @type {Index} */
const CLASSIC_INDEX = { x: 35, width: 50, baseline: 65, fontSize: 68, suitY: 99, suitSize: 40 };
/** @type {Index} */
const LARGE_INDEX = { x: 52, width: 80, baseline: 94, fontSize: 110, suitY: 146, suitSize: 70 };

/** The fewer the pips, the more room each one has. */
const pipSize = (/** @type {number} */ count) => (count <= 3 ? 66 : count <= 8 ? 50 : 45);
const PIP_SPREAD = { x: 36.5, y: 113 };

/**
 * Squeezing "10" as one word leaves it faint, so its digits are set tight and thickened.
 * @type {(ctx: CanvasRenderingContext2D, x: number, baseline: number, width: number) => void}
 */
const drawTen = (ctx, x, baseline, width) => {
  ctx.strokeStyle = ctx.fillStyle;
  ctx.lineWidth = width / 40;
  ctx.lineJoin = "round";
  for (const draw of [ctx.fillText, ctx.strokeText]) {
    draw.call(ctx, "1", x - 0.33 * width, baseline, 0.46 * width);
    draw.call(ctx, "0", x + 0.21 * width, baseline, 0.68 * width);
  }
};

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} rank
 * @param {string} suit
 * @param {string} colour
 * @param {Index} index
 */
function drawIndex(ctx, rank, suit, colour, { x, width, baseline, fontSize, suitY, suitSize }) {
  ctx.font = `700 ${fontSize}px "Long Suit Serif", Georgia, serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "alphabetic";
  ctx.fillStyle = colour;
  if (rank === "10") drawTen(ctx, x, baseline, width);
  else ctx.fillText(rank, x, baseline, width);
  drawSuit(ctx, suit, x, suitY, suitSize, colour);
}

/** @type {(ctx: CanvasRenderingContext2D, rank: string, suit: string, colour: string) => void} */
const drawPips = (ctx, rank, suit, colour) => {
  for (const { column, row } of pipLayout(rank)) {
    const x = CARD_WIDTH / 2 + column * PIP_SPREAD.x;
    const y = CARD_HEIGHT / 2 + row * PIP_SPREAD.y;
    placed(ctx, { x, y, angle: row > 0 ? Math.PI : 0 }, () =>
      drawSuit(ctx, suit, 0, 0, pipSize(Number(rank)), colour),
    );
  }
};

/**
 * A gilded edge lets a player spot a wild card however little of it shows.
 * @param {CanvasRenderingContext2D} ctx
 */
function drawGilding(ctx) {
  const sheen = ctx.createLinearGradient(0, 0, CARD_WIDTH, CARD_HEIGHT);
  traceCard(ctx, 5);
  ctx.fillStyle = "#fffaea";
  ctx.fill();
  ctx.strokeStyle = blend(sheen, ["#e2a930", "#f2c14e", "#f8dd92", "#f2c14e", "#e2a930"]);
  ctx.lineWidth = 4;
  ctx.stroke();
}

/**
 * Draw a whole card into the box from 0,0 to CARD_WIDTH, CARD_HEIGHT.
 * @param {CanvasRenderingContext2D} ctx
 * @param {string} code such as "AS" or "10H"
 * @param {string} face one of FACES
 * @param {boolean} wild
 */
export function drawFace(ctx, code, face, wild) {
  const rank = code.slice(0, -1);
  const suit = code.slice(-1);
  const colour = suitColour(suit, face);
  ctx.save();
  drawBlankCard(ctx);
  if (wild) drawGilding(ctx);
  if (face === "large-index") {
    if (COURTS.includes(rank)) drawPortrait(ctx, rank, suit, face);
    else drawSuit(ctx, suit, 158, 254, 136, colour);
    drawIndex(ctx, rank, suit, colour, LARGE_INDEX);
  } else {
    if (COURTS.includes(rank)) drawCourt(ctx, rank, suit, face);
    else if (rank === "A") drawAce(ctx, suit, colour);
    else drawPips(ctx, rank, suit, colour);
    atBothEnds(ctx, () => drawIndex(ctx, rank, suit, colour, CLASSIC_INDEX));
  }
  ctx.restore();
}
