/** Line icons on a grid of 24. */

import { SUIT_PATHS, suitColour } from "../art/suits.js";
import { svg } from "../dom.js";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";
const PATHS = {
  soundOn: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.2 6.3a8 8 0 0 1 0 11.4`,
  soundOff: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  settings:
    "M4 7h8M17 7h3M4 17h3M12 17h8M12 7a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M7 17a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  help: "M8.3 8.8a3.7 3.7 0 1 1 5.7 3.1c-1.3.9-2 1.5-2 3.1M12 19v.2",
  more: "M6 9l6 6 6-6",
  close: "M7 7l10 10M17 7L7 17",
  add: "M12 6v12M6 12h12",
  swap: "M5 9h13l-3-3M19 15H6l3 3",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 9v.2",
};

/** @param {keyof typeof PATHS} name */
export const icon = (name) => svg(PATHS[name], "0 0 24 24", "ls-icon");

/**
 * @param {import("../types.js").Suit} suit
 * @param {string} face
 */
export function suitIcon(suit, face) {
  const image = svg(SUIT_PATHS[suit], "-52 -52 104 104", "ls-pip");
  image.setAttribute("fill", suitColour(suit, face));
  return image;
}
