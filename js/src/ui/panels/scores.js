/** The score sheet, in the middle of a round. */

import { namesInPlay } from "../../state/modes.js";
import { matchEnding } from "../captions.js";
import { h } from "../dom.js";
import { roundsTable } from "../overlay/score-sheet.js";

/**
 * @param {import("../overlay/index.js").Screen} screen
 * @returns {import("./index.js").Contents}
 */
export function scores(screen) {
  const { frame } = screen.beat;
  const { round } = frame;
  const title = "Score sheet";
  // Python, or another tab, can end the match while this is open.
  if (!round?.rules.target) return { title, body: [h("p", {}, "No match is being played.")] };
  const settings = { ...screen.settings, names: namesInPlay(frame, screen.settings.names) };
  const ending = matchEnding(round.rules);
  return {
    title,
    body: [roundsTable({ ...screen, settings }, round), h("p", { class: "ls-tip" }, ending)],
  };
}
