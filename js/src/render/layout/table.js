/** Where everything lies on a table of a given size. Pure. */

import { clamp } from "../numbers.js";
import { ASPECT, fanOut } from "./fan.js";

/** @import { Fan } from "./fan.js" */

/**
 * @typedef {object} SeatPlace
 * @property {number} x of the middle
 * @property {number} y of the top of its plate
 * @property {number} width that its plate and cards may take
 * @property {number} plateHeight
 * @property {number} cardWidth
 * @property {number} openHeight that its cards may take, face up, in the middle of a round
 *
 * @typedef {{x: number, y: number, width: number}} Spot the centre and width of a card
 *
 * @typedef {"lobby" | "play" | "result"} Phase
 *
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {"portrait" | "landscape" | "desktop"} shape
 * @property {number} unit scales all text and controls
 * @property {boolean} compact an upright table that has given up much of its height
 * @property {boolean} slim so narrow that the toolbar and the viewer's plate must both give way
 * @property {boolean} crowded five or six at the table, so every hand must keep to its own room
 * @property {boolean} tallPlates the avatar stands above the name, not beside it
 * @property {boolean} squareToolbar in two rows, to leave the hand more width
 * @property {SeatPlace[]} seats of the opponents, clockwise from the viewer's left
 * @property {{width: number, plateHeight: number}} own the viewer's plate, in its corner
 * @property {number} lobbyTop under the plates that lie across the middle
 * @property {Spot} stock
 * @property {Spot} pile
 * @property {{y: number, height: number}} caption
 * @property {number} toolsBottom of the buttons at either side
 * @property {Fan} hand
 * @property {number} handTop of the room that is kept for it
 * @property {{top: number, bottom: number}} result between the hands that are turned up
 */

const COMPACT_HEIGHT = 500;
const SLIM_WIDTH = 380;
const TOUCH = 44;

/** @param {number} opponents */
const isCrowded = (opponents) => opponents > 3;

/**
 * @param {{width: number, height: number}} size
 * @param {object} contents
 * @param {number} contents.opponents
 * @param {number} contents.handSize
 * @param {boolean} contents.largeIndex
 * @param {Phase} contents.phase
 * @param {boolean} [contents.open] every hand lies face up
 * @param {boolean} [contents.ribbon] a line of text hangs from the top edge
 * @returns {Layout}
 */
export function layOut(
  { width, height },
  { opponents, handSize, largeIndex, phase, open = false, ribbon = false },
) {
  const shape = shapeOf(width, height);
  const plan = PLANS[shape](width, height, opponents, phase, open);
  const crowded = isCrowded(opponents);
  const { unit, room } = plan;
  const compact = shape === "portrait" && height < COMPACT_HEIGHT;
  const drop = ribbon ? 18 * unit : 0;
  const seats = plan.seats.map((seat) => ({
    ...seat,
    y: seat.y + drop,
    width: open && opponents === 1 ? Math.min(2.4 * seat.width, width - 24) : seat.width,
  }));
  const overPiles = shape === "portrait" || opponents === 1 ? seats : seats.slice(1, -1);
  const openBottom = Math.max(
    ...overPiles.map((seat) => seat.y + seat.plateHeight + seat.openHeight + 4),
  );
  const seatsBottom = Math.max(plan.seatsBottom + drop, open ? openBottom : 0);

  const hand = fanOut(
    handSize,
    { ...room, untouched: open, height: room.height * (open ? 0.75 : 1) },
    largeIndex || compact,
  );
  // Keep room for one full row, so that the piles stay put while the hand grows and shrinks.
  const handTop = room.bottom - Math.max(hand.height, room.cardWidth * ASPECT * 1.24);
  const captionHeight = (shape === "landscape" ? 28 : compact ? 42 : 56) * unit;
  const space = handTop - captionHeight - seatsBottom;
  // The piles keep a size that a finger can tap, unless they would then cover an open hand.
  const leastPile = Math.min(compact ? 32 : 44, open ? Math.max(26, space / ASPECT - 2) : 44);
  const pileWidth = clamp((space * plan.pileShare) / ASPECT, leastPile, plan.largestPile);
  // Under a second row of seats, a tall hand pushes the piles up between them.
  const lowest = plan.twoRows ? seatsBottom + space - pileWidth * ASPECT * 0.6 : Infinity;
  const y = Math.min(seatsBottom + space * 0.52, lowest);
  const apart = pileWidth * 0.66;
  return {
    width,
    height,
    shape,
    unit,
    compact,
    slim: width < SLIM_WIDTH,
    crowded,
    tallPlates: plan.tallPlates,
    squareToolbar: plan.squareToolbar,
    seats,
    own: ownPlate(width, shape, phase, plan),
    lobbyTop: Math.max(seats[0].plateHeight, ...overPiles.map((seat) => seat.y + seat.plateHeight)),
    stock: { x: width / 2 - apart, y, width: pileWidth },
    pile: { x: width / 2 + apart, y, width: pileWidth },
    caption: { y: handTop - captionHeight, height: captionHeight },
    toolsBottom:
      shape === "portrait"
        ? handTop - captionHeight
        : height - Math.max(102, (plan.squareToolbar ? 114 : 90) * unit),
    hand,
    handTop,
    result: {
      top: crowded ? openBottom + 4 * unit : seatsBottom + 24 * unit,
      bottom:
        handSize > 0
          ? room.bottom - hand.height + hand.lift
          : height - (shape === "landscape" ? 84 : 66) * unit,
    },
  };
}

/**
 * @param {number} width
 * @param {number} height
 * @returns {Layout["shape"]}
 */
function shapeOf(width, height) {
  if (height < 470 && width > Math.max(440, height)) return "landscape";
  return width < Math.max(600, 0.88 * height) ? "portrait" : "desktop";
}

/**
 * The room that the toolbar, or the hand, leaves for the viewer's plate.
 * @param {number} width
 * @param {Layout["shape"]} shape
 * @param {Phase} phase
 * @param {{unit: number, squareToolbar: boolean}} plan
 */
function ownPlate(width, shape, phase, { unit, squareToolbar }) {
  const underResult = phase === "result" && shape === "landscape" && width < 680;
  if (squareToolbar) return { width: 101 * unit, plateHeight: (underResult ? 66 : 83) * unit };
  if (width < SLIM_WIDTH) return { width: width - 226, plateHeight: 34 * unit };
  return {
    width: Math.min(208 * unit, width - 5 * TOUCH * Math.max(1, unit) - 42 * unit),
    plateHeight: (shape === "desktop" ? 54 : 40) * unit,
  };
}

/**
 * Opponents along the top, and the hand above the toolbar.
 * @param {number} width
 * @param {number} height
 * @param {number} opponents
 * @param {Phase} phase
 * @param {boolean} open
 */
function portrait(width, height, opponents, phase, open) {
  const unit = clamp(Math.min(width / 390, height / 700), 0.86, 1.7);
  // The lobby has no cards, and so has height to spare for the plates and their buttons.
  const lobby = phase === "lobby";
  const compact = height < COMPACT_HEIGHT;
  const narrow = isCrowded(opponents) && width / opponents < 116 * unit;
  // Too many for one row: two go down the sides or, with no height for that, all squeeze in.
  const twoRows = narrow && (lobby || !compact);
  const squeezed = narrow && !twoRows;
  const roomy = height / unit >= (twoRows ? 820 : lobby ? 600 : 700);
  const plateHeight = squeezed
    ? clamp(height * 0.145, 56 * unit, 72 * unit)
    : (roomy ? (twoRows ? 88 : 96) : 44) * unit;
  const column = (width - 8) / (twoRows ? 3 : opponents);
  const plate = {
    y: (lobby ? 22 : compact ? 8 : 14) * unit,
    width: Math.min(column - (squeezed ? clamp((column - 54) / 3, 2, 7) : 6), 220 * unit),
    plateHeight,
    cardWidth: (roomy ? 46 : compact ? 26 : 40) * unit,
    openHeight: height * (twoRows ? 0.088 : opponents === 1 ? 0.12 : 0.14),
  };
  const faceUp = open || phase === "result";
  const cards = faceUp ? plate.openHeight + 14 * unit : plate.cardWidth + 28 * unit;
  // In the lobby a plate's switch hangs under it, and the next one's cross stands above that one.
  const below = lobby ? TOUCH * Math.max(1, unit) + (compact ? 12 : 20) * unit : cards;
  const side = { ...plate, x: 4 + column / 2, y: plate.y + plateHeight + below };
  const seats = twoRows
    ? around(width, opponents, side, plate, column * (opponents === 4 ? 1.16 : 1))
    : row(width, opponents, plate, column).map((seat, place) => {
        const outer = opponents > 2 && (place === 0 || place === opponents - 1);
        return roomy && outer ? { ...seat, y: seat.y + 16 * unit } : seat;
      });
  const bottom = height - Math.max(compact ? 54 : 60, 62 * unit + (compact ? 0 : 4 * unit));
  const cardWidth = Math.min(width * 0.255, height * 0.13);
  return {
    unit,
    twoRows,
    tallPlates: roomy || squeezed,
    squareToolbar: false,
    seats,
    seatsBottom: seats[0].y + plateHeight + (compact ? 28 : 50) * unit,
    room: {
      x: width / 2,
      bottom,
      width: width - 12,
      height: height * (compact ? 0.28 : 0.34),
      cardWidth,
    },
    pileShare: compact ? 0.78 : 0.68,
    largestPile: Math.min(cardWidth * 1.16, width * 0.28),
  };
}

/**
 * A phone on its side: large cards that run off the bottom edge, between the two corners.
 * @param {number} width
 * @param {number} height
 * @param {number} opponents
 * @param {Phase} phase
 */
function landscape(width, height, opponents, phase) {
  const unit = clamp(Math.min(width / 700, height / 390), 0.86, 1.1);
  const crowded = isCrowded(opponents);
  const column = Math.min(160 * unit, (width - 8) / opponents);
  const plate = {
    width: crowded ? column - 6 : 150 * unit,
    plateHeight: 42 * unit,
    cardWidth: 36 * unit,
    openHeight: height * 0.24,
  };
  // The result needs the middle, so the seats rise and the hand sinks.
  const ended = phase === "result";
  const side = {
    ...plate,
    x: crowded
      ? (width - column * (opponents - 1)) / 2
      : Math.max(84 * unit, width / 2 - 290 * unit),
    y: ended ? 6 : height * 0.14,
  };
  const top = {
    ...plate,
    y: phase === "lobby" ? (crowded ? 20 : 16) : 6,
    cardWidth: 26 * unit,
    openHeight: 46 * unit,
  };
  if (crowded && ended) side.openHeight = top.openHeight = height * 0.18;
  const cardWidth = height * 0.26;
  const bottom = height + cardWidth * (ended ? 0.66 : 0.16);
  return {
    unit,
    twoRows: false,
    tallPlates: false,
    squareToolbar: true,
    seats: around(width, opponents, side, top, column),
    seatsBottom: (ended ? 104 : opponents === 2 ? 14 : crowded ? 80 : 72) * unit,
    room: { x: width / 2 - 23, bottom, width: width - 216, height: height * 0.5, cardWidth },
    pileShare: 0.84,
    largestPile: Math.min(cardWidth * 0.9, (width - 330 * unit) / 3),
  };
}

/**
 * @param {number} width
 * @param {number} height
 * @param {number} opponents
 */
function desktop(width, height, opponents) {
  const unit = clamp(Math.min(width / 960, height / 660), 0.86, 2.1);
  const squareToolbar = width / unit < 1040;
  const crowded = isCrowded(opponents);
  const plate = {
    width: 190 * unit,
    plateHeight: 54 * unit,
    cardWidth: (crowded ? 46 : 52) * unit,
    openHeight: 124 * unit,
  };
  const x = Math.max(104 * unit, width / 2 - (opponents === 2 ? 310 : crowded ? 390 : 350) * unit);
  // On a low table they sit higher, clear of the caption above the tallest hand.
  const y = Math.min(height * (opponents === 2 ? 0.2 : 0.29), height * 0.62 - 196 * unit);
  const side = { ...plate, x, y: crowded ? Math.max(y, 156 * unit) : y };
  const top = { ...plate, y: 16 * unit, openHeight: 76 * unit };
  const cardWidth = Math.min(height * 0.18, width * 0.135);
  const between = width - 2 * (squareToolbar ? 124 : 272) * Math.max(unit, 1);
  // The toolbar is wider than the plate in the other corner.
  const middle = width / 2 - (squareToolbar ? 12 * unit : 0);
  const bottom = height - 24 * unit;
  return {
    unit,
    twoRows: false,
    tallPlates: false,
    squareToolbar,
    seats: around(width, opponents, side, top, Math.min(width * 0.3, (1300 * unit) / opponents)),
    seatsBottom: (opponents === 2 ? 88 : 128) * unit,
    room: { x: middle, bottom, width: between, height: height * 0.38, cardWidth },
    pileShare: 0.72,
    largestPile: Math.min(cardWidth, (width - 400 * unit) / 3.2),
  };
}

const PLANS = { portrait, landscape, desktop };

/**
 * Seats side by side, centred on the table.
 * @param {number} width
 * @param {number} count
 * @param {Omit<SeatPlace, "x">} place
 * @param {number} apart
 * @returns {SeatPlace[]}
 */
const row = (width, count, place, apart) =>
  Array.from({ length: count }, (_, index) => ({
    ...place,
    x: width / 2 + (index - (count - 1) / 2) * apart,
  }));

/**
 * A seat at either side, and the rest along the top. A lone opponent sits at the top.
 * @param {number} width
 * @param {number} opponents
 * @param {SeatPlace} left
 * @param {Omit<SeatPlace, "x">} top
 * @param {number} apart
 */
function around(width, opponents, left, top, apart) {
  if (opponents === 1) return row(width, 1, top, apart);
  return [left, ...row(width, opponents - 2, top, apart), { ...left, x: width - left.x }];
}
