/** The line along the top edge, in which the table owns up to hints and the inspector. */

import { disclosure } from "../../state/modes.js";
import { h } from "../dom.js";

/** @param {import("./index.js").Screen} screen */
export function ribbon({ desk }) {
  const words = disclosure(desk.frame);
  return h(
    "p",
    { class: "ls-ribbon", "data-key": "ribbon", "aria-live": "polite" },
    words && h("span", {}, words),
  );
}
