/** The call that must come before the play that leaves one card. */

import { button } from "../dom.js";

/** @param {import("./index.js").Screen} screen */
export const lastCard = ({ beat, player }) =>
  !!beat.frame.round?.mayCall &&
  button("Last card!", () => player.callLastCard(), {
    class: "ls-button ls-call",
    "aria-keyshortcuts": "L",
    "aria-pressed": player.called,
  });
