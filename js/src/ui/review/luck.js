/** The result, split into luck and play. */

import { classes, h } from "../dom.js";
import { plusMinus, roundedSplit, signed } from "../study/figures.js";
import { along, note, part } from "../study/notation.js";

/** @import { Split } from "../../protocol/types.js" */

/**
 * A waterfall: each bar starts where the one above it ended.
 * @param {Split} split
 * @param {string} prize
 */
export function luckAndPlay(split, prize) {
  const { start, deal, draws, luck, play, result } = roundedSplit(split);
  const stops = [0, 100, start + deal, start + luck];
  const [low, high] = [Math.min(...stops), Math.max(...stops)];
  /**
   * @param {string} label
   * @param {number} from
   * @param {number} change
   * @param {"level" | "sum" | "share"} kind
   */
  const row = (label, from, change, kind) => {
    const offset = (Math.min(from, from + change) - low) / (high - low);
    const style = `--from:${along(offset)};--length:${along(Math.abs(change) / (high - low))}`;
    return h(
      "li",
      { class: classes(`ls-${kind}`, kind !== "level" && (change < 0 ? "ls-loss" : "ls-gain")) },
      h("span", {}, `${label} `),
      h("span", { class: "ls-bar", style }),
      h(
        "span",
        { class: "ls-figure" },
        `${kind === "level" ? change : signed(change)}% `,
        h("small", {}, kind === "sum" && plusMinus(split.margin, 0)),
      ),
    );
  };
  const unsure = Math.abs(split.play) <= split.margin && split.margin > 0;
  return part(
    "Luck and play",
    `Chance to win the ${prize}`,
    h(
      "ul",
      { class: "ls-waterfall" },
      row("Before the deal", 0, start, "level"),
      row("Luck", start, luck, "sum"),
      row("the deal", start, deal, "share"),
      row("the draws", start + deal, draws, "share"),
      row("Play", start + luck, play, "sum"),
      row("Result", 0, result, "level"),
    ),
    note(
      "Play is what every seat’s choices did to this chance, the others’ slips included.",
      unsure && " Here it is within the noise.",
    ),
  );
}
