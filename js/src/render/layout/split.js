/** Sharing the widget's box between the table, the timeline and the side panel. Pure. */

import { clamp } from "../numbers.js";

/**
 * @typedef {{left: number, top: number, width: number, height: number}} Box
 *
 * @typedef {object} Split
 * @property {Box} board the felt
 * @property {Box} dock the timeline
 * @property {Box} side
 * @property {boolean} under the side panel lies under the table, not beside it
 * @property {boolean} cramped a panel under the table has only a few lines, until it is enlarged
 * @property {number} fontSize of the timeline and the side panel
 */

const LOWEST_BOARD = 330;
const CRAMPED_HEIGHT = 620;

/**
 * @param {{width: number, height: number}} size
 * @param {object} wanted
 * @param {"full" | "brief" | null} wanted.side
 * @param {boolean} wanted.dock
 * @param {boolean} wanted.playing a hand is in play, so the timeline can wait
 * @param {boolean} wanted.enlarged a panel under the table rises to cover it
 * @returns {Split}
 */
export function divide({ width, height }, { side, dock, playing, enlarged }) {
  const scale = clamp(Math.min(width / 1400, height / 860), 1, 1.6);
  const small = Math.min(width, height) < 500;
  const fontSize = (small ? 14 : 15) * scale;
  const dockHeight = dock ? Math.round((small ? 48 : 56) * scale) : 0;
  const under = width < 820 && (width < 540 || width < 1.3 * height);
  const cramped = under && height < CRAMPED_HEIGHT;

  if (side && !under) {
    const sideWidth = Math.round(clamp(width * 0.35, Math.min(340, width * 0.46), 460 * scale));
    const left = width - sideWidth;
    const above = height - dockHeight;
    // A phone on its side has no height to take from the cards.
    const low = height < 470;
    return {
      board: box(0, 0, left, low ? height : above),
      dock: low ? box(left, above, sideWidth, dockHeight) : box(0, above, left, dockHeight),
      side: box(left, 0, sideWidth, low ? above : height),
      under,
      cramped,
      fontSize,
    };
  }

  const shared = height - dockHeight;
  const share = side === "brief" ? shared - 220 : Math.min(shared * 0.55, 600);
  const boardHeight = side
    ? Math.round(Math.max(share, Math.min(LOWEST_BOARD, shared * 0.66)))
    : shared;
  const top = side && enlarged ? 0 : boardHeight;
  const docked = cramped && side && playing && !enlarged ? 0 : dockHeight;
  return {
    board: box(0, 0, width, boardHeight),
    dock: box(0, top, width, docked),
    side: box(0, top + docked, width, height - top - docked),
    under,
    cramped,
    fontSize,
  };
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 */
const box = (left, top, width, height) => ({ left, top, width, height });
