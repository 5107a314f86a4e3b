/** The suits that open when a wild card is played. */

import { SUIT_WORDS, SUITS } from "../../protocol/cards.js";
import { button, classes, h, pixels } from "../dom.js";
import { suitIcon } from "../icons.js";
import { hintFor } from "../study/hints.js";
import { capitalised } from "../words.js";
import { lastCard } from "./last-card.js";

/** @import { Round } from "../../protocol/types.js" */
/** @import { Screen } from "./index.js" */

/**
 * @param {Screen} screen
 * @param {Round} round
 */
export function chooser(screen, round) {
  const { layout, settings, player } = screen;
  const suits = SUITS.map((suit, index) => {
    if (!player.moves.includes(`${player.wild}>${suit}`)) return null;
    const word = capitalised(SUIT_WORDS[suit]);
    const longest = suit === round.longestSuit;
    const hint = hintFor(screen, `${player.wild}>${suit}`);
    return button(
      word,
      () => player.nameSuit(suit),
      {
        class: classes("ls-suit", longest && "ls-longest"),
        "data-focus": longest,
        "data-shortcut": index + 1,
        "aria-keyshortcuts": index + 1,
        "aria-describedby": hint?.describedBy,
        title: longest ? "You hold the most of this suit" : null,
      },
      suitIcon(suit, settings.card_face),
      h("span", {}, word),
      hint?.badge,
    );
  });
  return h(
    "div",
    { "data-key": "chooser" },
    h("div", { class: "ls-elsewhere", onclick: () => player.change({ wild: null }) }),
    h(
      "div",
      {
        class: "ls-chooser ls-sheet",
        role: "group",
        "aria-label": "Name a suit",
        style: pixels({ top: layout.pile.y, "min-height": layout.pile.width * 1.68 }),
      },
      h("p", { "aria-hidden": true }, "Name a suit"),
      lastCard(screen),
      h("div", {}, suits),
    ),
  );
}
