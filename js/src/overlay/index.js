/** Everything that lies over the canvas: real buttons and real text, placed by the same layout. */

import { h } from "../dom.js";
import { panel } from "../panels/index.js";
import { showsScoreSheet } from "../scene.js";
import { banners } from "./banners.js";
import { chooser } from "./chooser.js";
import { curtain, isCurtained } from "./curtain.js";
import { handButtons } from "./hand.js";
import { lobby } from "./lobby.js";
import { captionLine, piles } from "./middle.js";
import { result } from "./result.js";
import { plates } from "./seats.js";
import { toolbar } from "./toolbar.js";

/** @import { Child } from "../dom.js" */
/** @import { Round } from "../types.js" */

/**
 * @typedef {object} Screen all that the controls are built from
 * @property {string} id unique to this view
 * @property {boolean} onPage
 * @property {import("../beats.js").Beat} beat
 * @property {import("../layout/table.js").Layout} layout
 * @property {import("../types.js").Settings} settings
 * @property {import("../looks.js").Looks} looks
 * @property {import("../player.js").Player} player
 * @property {import("../link.js").Health} health
 */

/**
 * @param {Screen} screen
 * @returns {Child[]}
 */
export function overlay(screen) {
  const { round, awaitsToken } = screen.beat.frame;
  // Until the saved game has been looked up, any of this could be the wrong thing to show.
  if (awaitsToken) return [banners(screen)];
  const table = h(
    "div",
    { "data-key": "table", inert: screen.player.panel !== null },
    round ? game(screen, round) : lobby(screen),
    captionLine(screen),
    toolbar(screen),
  );
  return [table, panel(screen), banners(screen)];
}

/**
 * @param {Screen} screen
 * @param {Round} round
 * @returns {Child[]}
 */
function game(screen, round) {
  if (round.result) {
    return [!showsScoreSheet(round) && plates(screen, round), result(screen, round, round.result)];
  }
  if (isCurtained(round)) {
    return [plates(screen, round), piles(screen, round), curtain(screen, round)];
  }
  return [
    plates(screen, round),
    handButtons(screen, round),
    piles(screen, round),
    screen.player.eight && chooser(screen, round),
  ];
}
