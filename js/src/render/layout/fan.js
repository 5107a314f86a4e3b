/** Spreading a hand so that every card can be read and reached. Pure. */

export const ASPECT = 1.4;
const SMALLEST_CARD = 40;
const INDEX_HEIGHT = 0.4;

/**
 * @typedef {object} Place
 * @property {number} x of the card's centre
 * @property {number} y
 * @property {number} angle in radians
 * @property {number} showsWidth how much of it the next card leaves in sight
 * @property {number} showsHeight how much of it the next row leaves in sight
 *
 * @typedef {object} Fan
 * @property {Place[]} places
 * @property {number} cardWidth
 * @property {number} lift how far a card that plays rises
 * @property {number} height with room for the lift
 *
 * @typedef {object} Room
 * @property {number} x of the middle
 * @property {number} bottom
 * @property {number} width
 * @property {number} height
 * @property {number} cardWidth the largest wanted
 * @property {boolean} [untouched] nobody will tap these cards, so they can lie closer
 */

/**
 * The largest cards that fit the room, in as few rows as leave each index in sight.
 * @param {number} count
 * @param {Room} room
 * @param {boolean} largeIndex
 * @returns {Fan}
 */
export function fanOut(count, room, largeIndex) {
  for (let cardWidth = room.cardWidth; ; cardWidth *= 0.95) {
    const cardHeight = cardWidth * ASPECT;
    const leastStep = Math.max(cardWidth * (largeIndex ? 0.4 : 0.33), room.untouched ? 0 : 24);
    const usable = room.width - cardWidth * 1.12; // the outer cards lean outwards
    const rows = Math.max(1, Math.ceil(count / (1 + Math.floor(usable / leastStep))));
    const lift = cardHeight * (rows === 1 ? 0.15 : 0.09);
    const pitch = cardHeight * (largeIndex ? 0.53 : INDEX_HEIGHT) + lift;
    const height = cardHeight + lift + (rows - 1) * pitch;
    if (height > room.height && cardWidth > SMALLEST_CARD * (room.untouched ? 0.6 : 1)) continue;

    const perRow = Math.ceil(count / rows);
    const step = Math.min(cardWidth * 0.66, usable / Math.max(1, perRow - 1));
    const halfSpan = Math.max(1, ((perRow - 1) * step) / 2);
    const lean = Math.min(0.022 * (perRow - 1), 0.1, (0.3 * cardWidth) / halfSpan) / rows ** 2;
    const places = Array.from({ length: count }, (_, index) => {
      const [row, column] = [Math.floor(index / perRow), index % perRow];
      const inRow = Math.min(perRow, count - row * perRow);
      const offset = (column - (inRow - 1) / 2) * step;
      // On an arc whose ends lean by `lean`, with its ends on the bottom line.
      const rise = (lean * (halfSpan ** 2 - offset ** 2)) / (2 * halfSpan);
      return {
        x: room.x + offset,
        y: room.bottom - cardHeight / 2 - (rows - 1 - row) * pitch - rise,
        angle: (lean * offset) / halfSpan,
        showsWidth: column === inRow - 1 ? cardWidth : step,
        showsHeight: row === rows - 1 ? cardHeight : pitch - lift,
      };
    });
    return { places, cardWidth, lift, height: height + (lean * halfSpan) / 2 };
  }
}
