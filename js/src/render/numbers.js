/** Small pieces of arithmetic. */

/**
 * @param {number} value
 * @param {number} lowest
 * @param {number} highest
 */
export const clamp = (value, lowest, highest) => Math.max(lowest, Math.min(highest, value));

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);
