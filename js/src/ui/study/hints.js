/** Chances to win, pinned to the controls that make the moves. */

import { SUIT_WORDS } from "../../protocol/cards.js";
import { classes, h } from "../dom.js";
import { icon, suitIcon } from "../icons.js";
import { STANDINGS, SYMBOLS, standingOf } from "./analysis.js";
import { estimate, percent } from "./figures.js";

/** @import { Screen } from "../overlay/index.js" */
/** @import { Suit } from "../../protocol/types.js" */

/**
 * The badge for a move or, given a wild card, for its best suit. It describes its control and leaves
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
    option.byForce && `${option.byForce} by force`,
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
