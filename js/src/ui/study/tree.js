/** A search tree. A branch is built only once it is unfolded. */

import { sum } from "../../render/numbers.js";
import { button, h, unseen } from "../dom.js";
import { icon } from "../icons.js";
import { searchSwitch } from "../panels/searching.js";
import { percent, scoreWords } from "./figures.js";
import { reasonOf } from "./headline.js";
import { along, moveToken, note, who } from "./notation.js";

/** @import { SearchNode, Subject } from "../../protocol/types.js" */
/** @import { Sheet } from "./notation.js" */

// Deeper branches are indented no further, or they would have no width left.
const DEEPEST_INDENT = 5;
const FIRST_BRANCHES = 6;

/**
 * @param {Sheet} sheet
 * @param {Subject} subject
 */
export function tree(sheet, subject) {
  const roots = subject.tree;
  if (!roots?.length) {
    const later = sheet.settings.searching
      ? " It shows here when a computer has had a choice."
      : "";
    return [note(`No search tree came with this move.${later}`), ...searchSwitch(sheet)];
  }
  return [
    reasonOf(sheet, subject),
    h(
      "div",
      { class: "ls-node ls-columns", "aria-hidden": true },
      ["Move", "Visits", "Value"].map((word) => h("span", {}, word)),
    ),
    branches(sheet, roots, []),
    note(
      "The search goes back most often to the moves that do best. A reply can be tried only on the deals that allow it, so a poor one may still have many visits. A value is the mean result for the seat that makes the move.",
    ),
  ];
}

/**
 * @param {Sheet} sheet
 * @param {SearchNode[]} nodes
 * @param {string[]} path
 * @returns {HTMLElement}
 */
function branches(sheet, nodes, path) {
  const total = sum(nodes.map(({ visits }) => visits)) || 1;
  const rest = `rest ${path}`;
  const all = sheet.desk.isUnfolded(rest);
  const items = nodes
    .slice(0, all ? undefined : FIRST_BRANCHES)
    .map(({ move, seat, visits, value, children }) => {
      const own = [...path, `${seat}:${move}`];
      const name = `branch ${own}`;
      const open = sheet.desk.isUnfolded(name);
      const cells = [
        h(
          "span",
          {},
          children.length > 0 ? icon("more") : h("span", { class: "ls-icon" }),
          moveToken(sheet, move, "Pass"),
          h("span", { class: "ls-name" }, who(sheet, seat)),
        ),
        h("span", {}, visits.toLocaleString("en-GB"), unseen(" visits, value ")),
        h("span", {}, value >= 0 && value <= 1 ? percent(value) : scoreWords(value)),
      ];
      const row = { class: "ls-node", style: `--share:${along(visits / total)}` };
      if (children.length === 0) return h("li", {}, h("div", row, cells));
      const onclick = () => sheet.desk.fold(name);
      return h(
        "li",
        {},
        h("button", { ...row, type: "button", "aria-expanded": open, onclick }, cells),
        open && branches(sheet, children, own),
      );
    });
  if (nodes.length > FIRST_BRANCHES) {
    const label = all ? "Fewer moves" : `All ${nodes.length} moves`;
    items.push(
      h(
        "li",
        {},
        button(label, () => sheet.desk.fold(rest), { class: "ls-link", "data-key": rest }),
      ),
    );
  }
  const nested = path.length > 0 && path.length <= DEEPEST_INDENT;
  return h(
    "ul",
    { class: nested ? "ls-branches" : null, "aria-label": path.length ? null : "Search tree" },
    items,
  );
}
