/** A box that scrolls, and shows it: phones hide their scroll bars. */

import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {Record<string, unknown>} attributes
 * @param {import("./dom.js").Child[]} children
 */
export function scroller(attributes, children) {
  const more = h("span", { class: "ls-more" }, icon("more"));
  return h("div", { class: "ls-scroller" }, h("div", attributes, children), more);
}
