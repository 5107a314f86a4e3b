/** The round's moves, each a way to its position. */

import { h } from "../dom.js";
import { note, prose, who } from "./notation.js";
import { deed } from "./phrases.js";

/** @import { Child } from "../dom.js" */
/** @import { Sheet } from "./notation.js" */

const LONGEST_REMARK = 160;

/**
 * @param {Sheet} sheet
 * @param {{number: number, seat: number, move: string, kept: boolean, why?: string | null, mark?: Child}[]} moves
 * @param {number | undefined} current
 * @param {boolean} follows the list scrolls to keep the current move in sight
 */
export function moveLog(sheet, moves, current, follows) {
  if (moves.length === 0) return note("No moves yet.");
  const { stepper } = sheet.desk;
  const items = moves.map((made) =>
    h(
      "li",
      {},
      h(
        "button",
        {
          type: "button",
          "aria-current": made.number === current,
          "aria-disabled": !stepper.timeline,
          "data-reveal": follows && made.number === current,
          // One stop for Tab: the timeline's keys go from move to move.
          tabindex: made.number === (current || moves[0].number) ? 0 : -1,
          onclick: () => stepper.seek(made.number),
        },
        h("span", { class: "ls-number" }, `${made.number} `),
        h(
          "span",
          {},
          h("span", {}, h("b", {}, who(sheet, made.seat)), " ", prose(sheet, deed(made))),
          made.why && h("small", {}, prose(sheet, made.why.slice(0, LONGEST_REMARK))),
        ),
        made.mark,
      ),
    ),
  );
  return h("ul", { class: "ls-log", "aria-label": "Moves" }, items);
}
