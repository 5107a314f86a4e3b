/** The panel beside the table, or under it. The table stays in play while it is open. */

import { sideOf } from "../../state/modes.js";
import { button, classes, h, pixels } from "../dom.js";
import { icon } from "../icons.js";
import { review } from "../review/review.js";
import { whatIf } from "../review/what-if.js";
import { scroller } from "../scroller.js";
import { inspector } from "./inspector.js";

/** @import { Child } from "../dom.js" */
/** @import { Screen } from "../overlay/index.js" */

/**
 * @typedef {object} Contents
 * @property {string} title
 * @property {[label: string, action: () => void]} [close]
 * @property {Child} [switcher] tabs, or the like
 * @property {string} page a new one starts scrolled to its top
 * @property {Record<string, unknown>} [pageAttributes]
 * @property {Child[]} body
 * @property {Child[]} [actions]
 */

const SIDES = { inspector, review, "what-if": whatIf };
// Below this, the title gives its row to the tabs.
const ROOMY_HEIGHT = 480;

/** @param {Screen} screen */
export function side(screen) {
  const { desk, split, player } = screen;
  const kind = sideOf(desk.frame);
  const { round } = desk.frame;
  if (!kind || !round) return null;
  const { title, close, switcher, page, pageAttributes, body, actions } = SIDES[kind]({
    ...screen,
    round,
  });
  const { enlarged } = desk;
  const enlarge =
    split.under &&
    button(
      enlarged ? "Show the table" : "Enlarge the panel",
      () => desk.change({ enlarged: !enlarged }),
      { class: "ls-close", "data-key": "enlarge" },
      icon(enlarged ? "more" : "less"),
    );
  const low = split.under || split.side.height < ROOMY_HEIGHT;
  // With no tabs either, the buttons can take that row.
  const raised = low && !switcher;
  const buttons = actions && h("div", { class: "ls-row ls-side-actions" }, actions);
  return h(
    "div",
    {
      class: classes("ls-side ls-findings", low && "ls-low", split.under && "ls-under"),
      role: "group",
      "aria-label": title,
      "data-key": `side ${kind}`,
      inert: player.panel !== null,
      style: pixels({ ...split.side, "font-size": split.fontSize }),
    },
    h(
      "div",
      { class: "ls-side-top" },
      h("p", { class: low ? "ls-unseen" : "ls-heading", role: "heading", "aria-level": 2 }, title),
      raised ? buttons : switcher,
      enlarge,
      close && button(...close, { class: "ls-close", title: close[0] }, icon("close")),
    ),
    scroller(
      {
        class: "ls-page",
        "data-key": `page ${page}`,
        tabindex: 0,
        role: "group",
        "aria-label": "Findings",
        ...pageAttributes,
      },
      body,
    ),
    !raised && buttons,
  );
}
