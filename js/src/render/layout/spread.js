/** Laying another seat's hand face up in the room under its plate. Pure. */

import { ASPECT } from "./fan.js";

/** @import { SeatPlace } from "./table.js" */

const SMALLEST_CARD = 16;
const LEGIBLE_CARD = 27;
const WANTED_CARD = 34;
// How much of a card its large index takes.
const INDEX_WIDTH = 0.4;
const INDEX_HEIGHT = 0.53;

/**
 * The largest cards that fit, in as few rows as leave each index in sight.
 * @param {number} count
 * @param {{width: number, height: number, cardWidth: number}} room
 * @returns {{cardWidth: number, places: {x: number, y: number}[]}} from the middle of its top edge
 */
export function spread(count, room) {
  for (let cardWidth = room.cardWidth; ; cardWidth *= 0.96) {
    const most = 1 + Math.max(0, Math.floor((room.width - cardWidth) / (cardWidth * INDEX_WIDTH)));
    const rows = Math.max(1, Math.ceil(count / most));
    const height = cardWidth * ASPECT * (1 + INDEX_HEIGHT * (rows - 1));
    if (height > room.height && cardWidth > SMALLEST_CARD) continue;

    const perRow = Math.ceil(count / rows);
    const step = Math.min(cardWidth * 0.62, (room.width - cardWidth) / Math.max(1, perRow - 1));
    const places = Array.from({ length: count }, (_, index) => ({
      x: ((index % perRow) - (perRow - 1) / 2) * step,
      y: cardWidth * ASPECT * (0.5 + INDEX_HEIGHT * Math.floor(index / perRow)),
    }));
    return { cardWidth, places };
  }
}

/**
 * @param {number} count
 * @param {SeatPlace} place
 */
export const spreadAt = (count, { width, openHeight, cardWidth }) =>
  spread(count, { width, height: openHeight, cardWidth: Math.max(cardWidth, WANTED_CARD) });

/**
 * @param {number} count
 * @param {SeatPlace} place
 */
export const isLegible = (count, place) => spreadAt(count, place).cardWidth >= LEGIBLE_CARD;
