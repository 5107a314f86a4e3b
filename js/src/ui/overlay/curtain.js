/** Pass and play: the screen between two people's turns. */

import { isCovered } from "../../state/modes.js";
import { seatWords } from "../captions.js";
import { button, h, picture, pixels } from "../dom.js";

/** @import { Round } from "../../protocol/types.js" */
/** @import { Screen } from "./index.js" */

/** It is the viewer's turn, and Python has not sent their hand. @param {Round} round */
export const isCurtained = (round) =>
  isCovered(round) && round.turn === round.viewer && round.seats[round.viewer].person;

/**
 * @param {Round} round
 * @param {string[]} names
 */
export const curtainLine = (round, names) => `Pass to ${seatWords(round, names, round.viewer)}`;

/**
 * @param {Screen} screen
 * @param {Round} round
 */
export function curtain({ layout, settings, looks, player }, round) {
  const { chair } = round.seats[round.viewer];
  return h(
    "div",
    { class: "ls-curtain", "data-key": "curtain", style: pixels({ top: layout.handTop }) },
    picture(looks.avatar(settings.avatars[chair], chair), "ls-avatar"),
    h(
      "div",
      {},
      h("p", { class: "ls-heading" }, curtainLine(round, settings.names)),
      button("Show my hand", () => player.ask("uncover"), { class: "ls-button ls-primary" }),
    ),
  );
}
