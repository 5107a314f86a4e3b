/** What each grade is called, and what it means. */

import { h } from "../dom.js";
import { estimate } from "../study/figures.js";
import { possessive } from "../words.js";

/** @import { Grade, Graded } from "../../protocol/types.js" */

/** The marks are those of a chess book, so that no grade is told by colour alone. */
export const GRADES = {
  forced: { name: "Forced", mark: "" },
  best: { name: "Best", mark: "" },
  close: { name: "Too close to call", mark: "" },
  good: { name: "Good", mark: "" },
  inaccuracy: { name: "Inaccuracy", mark: "?!" },
  mistake: { name: "Mistake", mark: "?" },
  blunder: { name: "Blunder", mark: "??" },
};

/** @param {Grade} grade */
export function gradeChip(grade) {
  const { name, mark } = GRADES[grade];
  return h(
    "span",
    { class: `ls-grade ls-grade-${grade}` },
    mark && h("b", { "aria-hidden": true }, mark),
    name,
  );
}

/**
 * Says how much was lost, and never what would have been better.
 * @param {Graded} graded
 * @param {string} prize
 * @param {string} mover
 */
export function gradeWords(graded, prize, mover) {
  const { byForce, forfeit } = graded;
  const cost = Math.round(100 * forfeit);
  return [
    byForce && `It ${byForce} by force.`,
    verdictWords(graded, prize, mover),
    cost > 0 && `Not calling the last card cost about ${cost} in 100 besides.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {Graded} graded
 * @param {string} prize
 * @param {string} mover
 */
function verdictWords({ grade, chance, margin, loss, lossMargin }, prize, mover) {
  const left = `${possessive(mover)} chance to win the ${prize}: ${estimate(chance, margin)}.`;
  if (grade === "forced") return `There was no choice. ${left}`;
  if (grade === "best")
    return `No move did better${lossMargin ? ", but another is within the noise" : ""}. ${left}`;
  if (grade === "close") return `Within the noise of the best move. ${left}`;
  const behind = estimate(loss, lossMargin).replace("%", "");
  return `${left} That is ${behind} percentage points behind the best move.`;
}
