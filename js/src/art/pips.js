/** Where the pips lie on the cards from two to ten. */

/**
 * A column is -1, 0 or 1 from left to right. A row runs from -1 at the top to 1 at the bottom.
 * @typedef {{column: number, row: number}} Pip
 */

/**
 * For each rank: the rows that hold a pair of pips, then the rows that hold one in the middle.
 * @type {Record<string, [number[], number[]]>}
 */
const ROWS = {
  2: [[], [-1, 1]],
  3: [[], [-1, 0, 1]],
  4: [[-1, 1], []],
  5: [[-1, 1], [0]],
  6: [[-1, 0, 1], []],
  7: [[-1, 0, 1], [-1 / 2]],
  8: [
    [-1, 0, 1],
    [-1 / 2, 1 / 2],
  ],
  9: [[-1, -1 / 3, 1 / 3, 1], [0]],
  10: [
    [-1, -1 / 3, 1 / 3, 1],
    [-2 / 3, 2 / 3],
  ],
};

/**
 * @param {string} rank "2" to "10"
 * @returns {Pip[]}
 */
export function pipLayout(rank) {
  const [pairs, singles] = ROWS[rank];
  return [
    ...pairs.flatMap((row) => [-1, 1].map((column) => ({ column, row }))),
    ...singles.map((row) => ({ column: 0, row })),
  ];
}
