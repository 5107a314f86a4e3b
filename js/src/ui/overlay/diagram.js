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
  const suits = SUITS.map((suit) => cards.filter((card) => suitOf(card) === suit).map(rankOf));
  const longest = Math.max(...suits.map((ranks) => ranks.length));
  // In ems, four lines are 4.5 high, and a rank with its space is 0.85 wide.
  const size = Math.min(15, place.openHeight / 4.5, place.width / (2.6 + 0.85 * longest));
  const style = pixels({ width: place.width, height: place.openHeight + 2, "font-size": size });
  return h(
    "span",
    { class: "ls-diagram", "aria-hidden": true, style },
    suits.map((ranks, index) => h("span", {}, suitIcon(SUITS[index], face), ranks.join(" "))),
  );
}
