/** How a move is introduced, in the inspector, the review and a what-if alike. */

import { h } from "../dom.js";
import { avatar, prose, who } from "./notation.js";
import { deed } from "./phrases.js";

/** @import { Child } from "../dom.js" */
/** @import { Subject } from "../../protocol/types.js" */
/** @import { Sheet } from "./notation.js" */

/**
 * @param {number} number
 * @param {Child} words
 */
export const numbered = (number, words) => h("p", {}, h("small", {}, `Move ${number} `), words);

/**
 * @param {Sheet} sheet
 * @param {{number: number, seat: number, move: string, kept: boolean}} made
 * @param {Child} [mark]
 */
export function headline(sheet, made, mark) {
  const words = h("span", {}, `${who(sheet, made.seat)} `, prose(sheet, deed(made)));
  return h(
    "div",
    { class: "ls-headline" },
    avatar(sheet, made.seat),
    numbered(made.number, words),
    mark,
  );
}

/**
 * A bot's reason, in its own words.
 * @param {Sheet} sheet
 * @param {Subject} subject
 */
export const reasonOf = (sheet, { why }) =>
  why && h("blockquote", { class: "ls-why", dir: "auto" }, prose(sheet, why));
