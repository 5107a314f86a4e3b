/** The lines of the review's graph, as moves made and chances. Pure. */

/** @import { Review } from "../../protocol/types.js" */

/** @typedef {{at: number, chance: number, margin: number}} Point */

/**
 * A seat's chance on what it knew. It is judged only at its own moves: just before each, as if it
 * would choose the best, and just after. So a mistake shows as a drop, and the card
 * that a draw brings as a sheer step.
 * @param {Review} review
 * @param {number} seat
 * @param {number} length of the round
 * @returns {Point[]}
 */
export function knownCurve({ moves, split }, seat, length) {
  const points = moves
    .filter((each) => each.seat === seat)
    .flatMap(({ number, chance, margin, loss }) => [
      { at: number - 1, chance: Math.min(1, chance + loss), margin },
      { at: number, chance, margin },
    ]);
  return split ? [...points, { at: length, chance: split[seat].result, margin: 0 }] : points;
}

/**
 * @param {Review} review
 * @param {number} seat
 * @returns {Point[]}
 */
export const trueCurve = ({ truth }, seat) =>
  truth.map((chances, at) => ({ at, chance: chances[seat], margin: 0 }));
