/** Numbers as people read them, with no more precision than they have. Pure. */

import { clamp, sum } from "../../render/numbers.js";

/** @import { Option, Split } from "../../protocol/types.js" */

/**
 * Only a certainty is shown as 0% or 100%.
 * @param {number} chance
 */
export function percent(chance, digits = 0) {
  const shown = (100 * chance).toFixed(digits);
  const least = 10 ** -digits;
  if (Number(shown) === 0 && chance > 1e-9) return `<${least.toFixed(digits)}%`;
  if (Number(shown) === 100 && chance < 1 - 1e-9) return `>${(100 - least).toFixed(digits)}%`;
  return `${Number(shown) % 100 === 0 ? Math.abs(Number(shown)) : shown}%`;
}

/** A margin is rounded up, so that it never claims too much. @param {number} margin */
export function plusMinus(margin, digits = digitsFor(margin)) {
  const scale = 10 ** digits;
  return `±${(Math.max(0, Math.ceil(100 * margin * scale - 1e-6)) / scale).toFixed(margin ? digits : 0)}`;
}

/** Tenths of a percent mean something only when the margin is small. @param {number} margin */
export const digitsFor = (margin) => (margin < 0.02 ? 1 : 0);

/**
 * @param {number} chance
 * @param {number} margin
 */
export const estimate = (chance, margin) =>
  margin ? `${percent(chance, digitsFor(margin))}\u00a0${plusMinus(margin)}` : percent(chance);

/** @param {number} whole */
export const signed = (whole) => `${whole < 0 ? "−" : whole > 0 ? "+" : ""}${Math.abs(whole)}`;

/**
 * A bot's own number, on whatever scale. Its fellows all get the same places, so that they line up.
 * @param {number} score
 * @param {number[]} [fellows]
 */
export function scoreWords(score, fellows = [score]) {
  const largest = Math.max(...fellows.map(Math.abs));
  const extreme = largest >= 1e7 || (largest > 0 && largest < 1e-4);
  const most = clamp(2 - Math.floor(Math.log10(largest)), 0, 6);
  const exact = (/** @type {number} */ places) =>
    fellows.every((each) => Number(each.toFixed(places)) === each);
  const places = [0, 1, 2].find((fewer) => fewer < most && exact(fewer)) ?? most;
  const words = extreme ? score.toExponential(1) : score.toFixed(places);
  return words.replace(/^-/, Number(words) === 0 ? "" : "−");
}

/**
 * Bars that grow from zero, either way, as shares of the width.
 * @param {(number | null)[]} scores
 */
export function bars(scores) {
  const known = scores.map((score) => score ?? 0);
  const [low, high] = [Math.min(0, ...known), Math.max(0, ...known)];
  const span = high - low || 1;
  return known.map((score) => ({
    start: (Math.min(0, score) - low) / span,
    length: Math.abs(score) / span,
  }));
}

/**
 * From 0 to 7. A belief is shaded by how far it has moved from a blind guess, which is 3, towards
 * impossible or certain.
 * @param {number} chance that a card is in a hand
 * @param {number} even what that would be with no clue at all
 */
export function shadeOf(chance, even) {
  if (chance >= 1) return 7;
  if (chance < 1.15 * even) return [0, 0.4, 0.85].filter((least) => chance > least * even).length;
  const gained = (chance - even) / (1 - even);
  return 4 + [0.15, 0.4, 0.75].filter((least) => gained > least).length;
}

/**
 * The stretch of chances, in whole tenths, that holds every interval.
 * @param {Pick<Option, "chance" | "margin">[]} options
 */
export function axis(options) {
  const lowest = Math.min(...options.map(({ chance, margin }) => chance - margin));
  const highest = Math.max(...options.map(({ chance, margin }) => chance + margin));
  const low = Math.max(0, Math.floor(10 * lowest - 0.1));
  return { low: low / 10, high: Math.min(10, Math.ceil(10 * highest + 0.1)) / 10 };
}

/**
 * Whole percentages that add up just as the exact ones do.
 * @param {Split} split
 */
export function roundedSplit(split) {
  const [start, result] = [Math.round(100 * split.start), Math.round(100 * split.result)];
  const [luck, play] = apportion([split.deal + split.draws, split.play], result - start);
  const [deal, draws] = apportion([split.deal, split.draws], luck);
  return { start, deal, draws, luck, play, result };
}

/**
 * @param {number[]} shares
 * @param {number} total
 */
function apportion(shares, total) {
  const whole = shares.map((share) => Math.round(100 * share));
  const missing = total - sum(whole);
  const wronged = shares.map((share, index) => (100 * share - whole[index]) * Math.sign(missing));
  whole[wronged.indexOf(Math.max(...wronged))] += missing;
  return whole.map((each) => each || 0); // never minus zero
}
