/** The lines of the review's graph, as moves made and chances. Pure. */

/** @import { Review } from "../study-types.js" */

/** @typedef {{at: number, chance: number, margin: number}} Point */

/**
 * A seat's chance on what it knew. It is judged only at its own moves: just before each, as if it
 * would choose the best, and just after. So a mistake shows as a drop.
 * @param {Review} review
 * @param {number} seat
 * @param {number} length of the round
 * @returns {Point[]}
 */
export function knownCurve({ moves, split }, seat, length) {
  /** @type {Map<number, Point>} */
  const points = new Map();
  for (const { number, chance, margin, loss } of moves.filter((each) => each.seat === seat)) {
    const before = { at: number - 1, chance: Math.min(1, chance + loss), margin };
    if (!points.has(before.at)) points.set(before.at, before);
    points.set(number, { at: number, chance, margin });
  }
  if (split) points.set(length, { at: length, chance: split[seat].result, margin: 0 });
  return [...points.values()];
}

/**
 * @param {Review} review
 * @param {number} seat
 * @returns {Point[]}
 */
export const trueCurve = ({ truth }, seat) =>
  truth.map((chances, at) => ({ at, chance: chances[seat], margin: 0 }));
