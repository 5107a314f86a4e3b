/** The ways into hints, the inspector and a what-if, at either side of the felt. */

import { button, classes, h, pixels } from "../dom.js";
import { disclosure, isAway, isOnlooking, mayInspect, showsResult, sideOf } from "../modes.js";
import { isCurtained } from "./curtain.js";
import { icon } from "./icons.js";

/** @import { Round } from "../types.js" */
/** @import { Screen } from "./index.js" */

/**
 * @param {Screen} screen
 * @param {Round} round
 */
export function tools({ beat, layout, player, desk }, round) {
  if (showsResult(beat.frame) || isCurtained(round)) return [];
  const { frame } = desk;
  const { hints, timeline, reviewing } = frame.study;
  /**
   * @param {string} label
   * @param {Parameters<typeof icon>[0]} symbol
   * @param {() => void} onclick
   * @param {Record<string, unknown>} [attributes]
   */
  const tool = (label, symbol, onclick, attributes) =>
    button(label, onclick, attributes, icon(symbol), h("span", {}, label));
  const hinting = desk.mayHint && !round.result;
  const why =
    hinting && hints && tool("Why?", "chart", () => player.change({ panel: { name: "why" } }));
  const left = [
    hinting &&
      tool("Hints", "bulb", () => desk.show("hints", !hints), {
        "aria-pressed": hints,
        "aria-keyshortcuts": "H",
      }),
    !layout.compact && why,
    timeline &&
      isOnlooking(frame) &&
      !round.result &&
      tool("Take this seat", "seat", () => desk.branch(timeline.at, false), {
        title: "Play on from here, in the seat whose turn it is",
      }),
  ];
  const right = [
    layout.compact && why,
    isAway(frame) &&
      !reviewing &&
      tool("Back to the game", "last", () => desk.transport.toPresent()),
    sideOf(frame) !== "inspector" &&
      mayInspect(frame) &&
      tool("Inspector", "lens", () => desk.show("inspector", true), { "aria-keyshortcuts": "I" }),
  ];
  const style = pixels({ bottom: layout.height - layout.toolsBottom });
  return Object.entries({ left, right }).map(([side, buttons]) =>
    h(
      "div",
      {
        class: classes(`ls-tools ls-${side}`, layout.squareToolbar && "ls-narrow"),
        "data-key": `tools ${side}`,
        style,
      },
      buttons,
    ),
  );
}

/** @param {Screen} screen */
export function ribbon({ desk }) {
  const words = disclosure(desk.frame);
  return h(
    "p",
    { class: "ls-ribbon", "data-key": "ribbon", "aria-live": "polite" },
    words && h("span", {}, words),
  );
}
