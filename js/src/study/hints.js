/** Chances to win, pinned to the controls that make the moves. */

import { SUIT_WORDS } from "../cards.js";
import { button, classes, h } from "../dom.js";
import { mayInspect } from "../modes.js";
import { icon, suitIcon } from "../overlay/icons.js";
import { analysisOf, STANDINGS, SYMBOLS, stageWords, standingOf } from "./analysis.js";
import { estimate, percent } from "./figures.js";
import { note, part } from "./notation.js";

/** @import { Screen } from "../overlay/index.js" */
/** @import { Suit } from "../types.js" */

/**
 * The badge for a move or, given an eight, for its best suit. It describes its control and leaves
 * the control's name alone.
 * @param {Screen} screen
 * @param {string} move
 */
export function hintFor({ id, desk: { hint }, settings }, move) {
  const option = hint?.moves.find((each) => each.move === move || each.move.startsWith(`${move}>`));
  if (!hint || !option) return null;
  const standing = standingOf(hint, option);
  const suit = option.move !== move && /** @type {Suit} */ (option.move.slice(-1));
  const words = [
    `${estimate(option.chance, option.margin)} to win the ${hint.prize}`,
    suit && `naming ${SUIT_WORDS[suit]}`,
    standing && STANDINGS[standing].toLowerCase(),
    hint.stage === "first" && "at a first look",
  ]
    .filter(Boolean)
    .join(", ");
  const describedBy = `${id}-hint-${move.replace(">", "")}`;
  const badge = h(
    "span",
    {
      class: classes("ls-hint", standing && `ls-is-${standing}`),
      id: describedBy,
      role: "img",
      "aria-label": words,
      title: words,
    },
    standing && icon(SYMBOLS[standing]),
    // The stylesheet writes it, so that a control's text stays the same as its name.
    h("span", { "data-percent": percent(option.chance).slice(0, -1) }),
    suit && suitIcon(suit, settings.card_face),
  );
  return { describedBy, badge };
}

/**
 * @param {Screen} screen
 * @returns {import("../panels/index.js").Contents}
 */
export function why(screen) {
  const { desk } = screen;
  const { hint } = desk;
  const body = hint
    ? part("Your moves", stageWords(hint), analysisOf(screen, hint, "hint"))
    : note("The chances show here on your turn.");
  const style = { class: "ls-button" };
  const inspectable = mayInspect(desk.frame) && !desk.frame.study.inspector;
  return {
    title: "Why?",
    body: [h("div", { class: "ls-findings" }, body)],
    actions: [
      button("Hints off", () => desk.choose("hints", false), style),
      inspectable && button("Inspector", () => desk.choose("inspector", true), style),
    ],
  };
}
