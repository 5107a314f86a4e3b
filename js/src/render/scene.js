/** Where each card lies for a round and a layout. Pure. */

import { deckOrder, isWild, plays } from "../protocol/cards.js";
import { showsResult, showsScoreSheet } from "../state/modes.js";
import { ASPECT } from "./layout/fan.js";
import { spreadAt } from "./layout/spread.js";

/** @import { Beat } from "../state/beats.js" */
/** @import { Layout, SeatPlace } from "./layout/table.js" */
/** @import { Round, Suit } from "../protocol/types.js" */

/**
 * @typedef {object} Pose the part of a sprite that moves smoothly
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {number} angle
 * @property {number} faceUp 0 to 1, like the three below
 * @property {number} dim
 * @property {number} glow
 * @property {number} badge how much of the named suit shows
 *
 * @typedef {object} Identity
 * @property {string} id
 * @property {number} z
 * @property {string} [card] absent when it is face down
 * @property {string[]} from where a new sprite comes from: the first of these that was there
 * @property {number} [delay]
 * @property {boolean} [wild]
 * @property {Suit} [named]
 * @property {boolean} [ringed]
 * @property {boolean} [small] too small to read, unless it has a large index
 *
 * @typedef {Pose & Identity} Sprite
 *
 * @typedef {object} Attention what the person is doing with their hand
 * @property {string | null} ring
 * @property {string | null} hover
 * @property {string | null} wild the card that is waiting for its suit
 * @property {boolean} pileLit
 */

const AT_REST = { angle: 0, faceUp: 0, dim: 0, glow: 0, badge: 0 };
const Z = { seats: 0, stock: 100, pile: 200, hand: 300 };
const STOCK_TOP = "stock:0";
const PILE_DEPTH = 7;

/**
 * @param {Beat} beat
 * @param {Layout} layout
 * @param {Attention} attention
 * @returns {Sprite[]}
 */
export function sceneOf({ frame, reaching }, layout, attention) {
  const { round } = frame;
  if (!round || showsScoreSheet(frame)) return [];
  const ended = showsResult(frame);
  const sprites = [
    ...layout.seats.flatMap((place, index) => {
      const seat = (round.viewer + 1 + index) % round.counts.length;
      const shown = round.result?.hands[seat] ?? round.hands?.[seat];
      if (!shown) return faceDown(seat, round.counts[seat], place);
      return (ended && !layout.compact && !layout.crowded ? turnedUp : faceUp)(seat, shown, place);
    }),
    // The result takes the place of the piles.
    ...(ended
      ? []
      : [...stock(round, layout, reaching), ...pile(round, layout, attention.pileLit)]),
    ...hand(round, layout, attention),
  ];
  // Nothing flies from one deal into the next, or from one person's side of the table to another's.
  return sprites.map((sprite) => ({
    ...sprite,
    wild: isWild(round.rules, sprite.card),
    id: spriteId(round, sprite.id),
    from: sprite.from.map((id) => spriteId(round, id)),
  }));
}

/**
 * @param {Round} round
 * @param {string} name
 */
export const spriteId = (round, name) => `${round.deal}/${round.viewer}/${name}`;

/** @param {Round} round */
export const mustDraw = ({ moves }) => moves.length === 1 && moves[0] === "draw";

/**
 * The suit that the wild card on the pile has named.
 * @param {Round} round
 */
export function namedSuit({ rules, pile, counts, suit }) {
  return isWild(rules, pile.at(-1)) && !counts.includes(0) ? suit : undefined;
}

/**
 * @param {number} seat
 * @param {number} count
 * @param {SeatPlace} place
 * @returns {Sprite[]}
 */
function faceDown(seat, count, { x, y, width, plateHeight, cardWidth }) {
  const step = Math.min(cardWidth * 0.32, (width - cardWidth * 1.5) / Math.max(1, count - 1));
  const radius = cardWidth * 4.2;
  return Array.from({ length: count }, (_, index) => {
    const angle = ((index - (count - 1) / 2) * step) / radius;
    return {
      ...AT_REST,
      id: `${seat}:${index}`,
      from: [STOCK_TOP],
      z: Z.seats + index,
      x: x + radius * Math.sin(angle),
      y: y + plateHeight + cardWidth * 0.36 - radius * (1 - Math.cos(angle)),
      width: cardWidth,
      angle: -angle,
    };
  });
}

/**
 * @param {number} seat
 * @param {string[]} cards
 * @param {SeatPlace} place
 * @returns {Sprite[]}
 */
function turnedUp(seat, cards, { x, y, width: room, plateHeight, cardWidth }) {
  const width = Math.max(cardWidth * 1.1, 36);
  const most = 1 + Math.floor((room - width) / (width * 0.36));
  const perRow = Math.ceil(cards.length / Math.ceil(cards.length / most));
  const step = Math.min(width * 0.6, (room - width) / Math.max(1, perRow - 1));
  return cards.map((card, index) => ({
    ...AT_REST,
    id: card,
    card,
    from: [`${seat}:${index}`],
    delay: index * 40,
    z: Z.seats + index,
    x: x + ((index % perRow) - (perRow - 1) / 2) * step,
    y: y + plateHeight + 5 + width * ASPECT * (0.5 + 0.42 * Math.floor(index / perRow)),
    width,
    faceUp: 1,
  }));
}

/**
 * An open hand that must leave the piles and the other seats clear.
 * @param {number} seat
 * @param {string[]} cards
 * @param {SeatPlace} place
 * @returns {Sprite[]}
 */
function faceUp(seat, cards, place) {
  const { x, y, plateHeight } = place;
  const laid = spreadAt(cards.length, place);
  return cards.map((card, index) => ({
    ...AT_REST,
    id: card,
    card,
    from: [`${seat}:${index}`, STOCK_TOP],
    z: Z.seats + index,
    x: x + laid.places[index].x,
    y: y + plateHeight + 4 + laid.places[index].y,
    width: laid.cardWidth,
    faceUp: 1,
    small: true,
  }));
}

/**
 * @param {Round} round
 * @param {Layout} layout
 * @param {boolean} [reaching]
 * @returns {Sprite[]}
 */
function stock(round, { stock: { x, y, width } }, reaching) {
  const layers = Math.min(round.stock, 2 + Math.ceil(round.stock / 8));
  const thickness = width * 0.011;
  /** @type {Sprite[]} */
  const sprites = Array.from({ length: layers }, (_, depth) => ({
    ...AT_REST,
    id: `stock:${depth}`,
    from: round.lastEvent?.kind === "reshuffle" ? round.pile : [],
    delay: (layers - depth) * 70,
    z: Z.stock - depth,
    x: x + (depth - layers / 2) * thickness,
    y: y + (depth - layers / 2) * thickness,
    width,
    glow: depth === 0 && mustDraw(round) ? 1 : 0,
  }));
  if (!reaching) return sprites;
  const pulled = { id: "reaching", from: [STOCK_TOP], z: Z.stock + 1, y: y + width * 0.5 };
  return [...sprites, { ...AT_REST, ...pulled, x, width, angle: 0.06 }];
}

/**
 * @param {Round} round
 * @param {Layout} layout
 * @param {boolean} lit
 * @returns {Sprite[]}
 */
function pile(round, { pile: { x, y, width } }, lit) {
  const player = round.lastEvent?.seat;
  const from = player === undefined ? [STOCK_TOP] : [`${player}:${round.counts[player]}`];
  return round.pile.slice(-PILE_DEPTH).map((card, index, shown) => {
    const isTop = index === shown.length - 1;
    const named = isTop ? namedSuit(round) : undefined;
    return {
      ...AT_REST,
      id: card,
      card,
      from: isTop ? from : [],
      z: Z.pile + index - shown.length, // from the top, so a reshuffle slides out from under it
      x: x + width * 0.05 * untidiness(card, 1),
      y: y + width * 0.04 * untidiness(card, 2),
      angle: 0.15 * untidiness(card, 3),
      width,
      faceUp: 1,
      glow: isTop && lit ? 1 : 0,
      badge: named ? 1 : 0,
      named,
    };
  });
}

/**
 * From -1 to 1, and always the same for a card, so that the pile does not shift.
 * @param {string} card
 * @param {number} axis
 */
const untidiness = (card, axis) => Math.sin((deckOrder(card) + 1) * (axis * 7.3 + 5.1));

/**
 * @param {Round} round
 * @param {Layout} layout
 * @param {Attention} attention
 * @returns {Sprite[]}
 */
function hand(round, layout, attention) {
  const { viewer, moves, lastEvent } = round;
  const cards = round.result?.hands[viewer] ?? round.hands?.[viewer] ?? round.hand;
  const justDrawn = moves.length === 0 && round.turn === viewer ? lastEvent?.card : null;
  return layout.hand.places.map(({ x, y, angle }, index) => {
    const card = cards.at(index);
    const playable = card !== undefined && plays(moves, card);
    let lift = playable || (card && card === justDrawn) ? 1 : 0;
    if (playable && card === attention.hover) lift = 1.25;
    if (attention.wild) lift = card === attention.wild ? 1.5 : 0;
    return {
      ...AT_REST,
      id: card ?? `${viewer}:${index}`,
      card,
      // A hand that is covered in mid-round turns over where it lies.
      from: card || !lastEvent ? ["reaching", `${viewer}:${index}`, STOCK_TOP] : [],
      z: Z.hand + index,
      x: x + lift * layout.hand.lift * Math.sin(angle),
      y: y - lift * layout.hand.lift,
      angle,
      width: layout.hand.cardWidth,
      faceUp: card ? 1 : 0,
      dim: moves.length > 0 && lift === 0 && !attention.wild ? 1 : 0,
      small: layout.compact,
      ringed: card === attention.ring && !attention.wild,
    };
  });
}
