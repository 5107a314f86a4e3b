/** An open hand written out by suit, as in a bridge column, where its cards would be too small. */

import { rankOf, SUITS, suitOf } from "../../protocol/cards.js";
import { isLegible } from "../../render/layout/spread.js";
import { h, pixels } from "../dom.js";
import { suitIcon } from "../icons.js";

/**
 * @param {string[]} cards
 * @param {import("../../render/layout/table.js").SeatPlace} place
 * @param {string} face
 */
export function diagram(cards, place, face) {
  if (isLegible(cards.length, place)) return null;
  // In ems, four lines are 4.5 high, and a rank with its space is 0.85 wide.
  const largest = Math.min(15, place.openHeight / 4.5);
  let perLine = Math.max(1, Math.floor((place.width / largest - 2.6) / 0.85));
  while (linesOf(cards, perLine).length > 4) perLine++;
  const size = Math.min(largest, place.width / (2.6 + 0.85 * perLine));
  const style = pixels({ width: place.width, height: place.openHeight + 2, "font-size": size });
  return h(
    "span",
    { class: "ls-diagram", "aria-hidden": true, style },
    linesOf(cards, perLine).map(({ suit, ranks }) => h("span", {}, suitIcon(suit, face), ranks)),
  );
}

/**
 * A line for each suit that is held. A long suit runs on to further lines.
 * @param {string[]} cards
 * @param {number} perLine
 */
function linesOf(cards, perLine) {
  return SUITS.flatMap((suit) => {
    const ranks = cards.filter((card) => suitOf(card) === suit).map(rankOf);
    return Array.from({ length: Math.ceil(ranks.length / perLine) }, (_, line) => ({
      suit,
      ranks: ranks.slice(line * perLine, (line + 1) * perLine).join(" "),
    }));
  });
}
