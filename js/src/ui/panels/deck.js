/** Choosing the deck: one of the usual ones, or any suits and ranks. */

import { RANKS, rankWord, SUIT_WORDS, SUITS } from "../../protocol/cards.js";
import { button, h } from "../dom.js";
import { suitIcon } from "../icons.js";
import { capitalised } from "../words.js";
import { menu, option } from "./fields.js";

/** @import { Rules } from "../../protocol/types.js" */
/** @typedef {Extract<import("../../state/player.js").Panel, {name: "rules"}>} Draft */

const ACE_HIGH = [...RANKS.slice(1), "A"];
const ALL_SUITS = SUITS.join("");
const OTHER = option("", "Choose the cards…");
const DECKS = [
  option(RANKS.join(" "), "All 52 cards"),
  ...["6", "7", "9"].map((lowest) => {
    const ranks = ACE_HIGH.slice(ACE_HIGH.indexOf(lowest));
    return option(ranks.join(" "), `${4 * ranks.length} cards, ${lowest} to ace`);
  }),
];

/**
 * @param {Draft} draft
 * @param {(changes: Partial<Draft>) => void} redraft
 * @param {string} face
 */
export function deckFields({ rules, picking }, redraft, face) {
  const usual = rules.suits === ALL_SUITS && DECKS.some(([ranks]) => ranks === rules.ranks);
  const open = picking || !usual;
  const deck = menu("Deck", [...DECKS, OTHER], open ? "" : rules.ranks, (ranks) =>
    redraft(
      ranks ? { rules: { ...rules, ranks, suits: ALL_SUITS }, picking: false } : { picking: true },
    ),
  );
  if (!open) return [deck];

  /** @param {Partial<Rules>} changes */
  const edit = (changes) => redraft({ rules: { ...rules, ...changes }, picking: true });
  /**
   * The last one left cannot be taken out.
   * @param {string} part a suit or a rank
   * @param {string[]} parts those in the deck
   * @param {string} label
   * @param {import("../dom.js").Child} picture
   * @param {(parts: string[]) => void} choose
   */
  const tile = (part, parts, label, picture, choose) => {
    const pressed = parts.includes(part);
    const next = pressed ? parts.filter((each) => each !== part) : [...parts, part];
    const attributes = { "aria-pressed": pressed, "aria-disabled": next.length === 0 };
    return button(label, () => next.length > 0 && choose(next), attributes, picture);
  };
  const ranks = RANKS.map((rank) =>
    tile(
      rank,
      rules.ranks.split(" "),
      `${capitalised(rankWord(rank))} in the deck`,
      rank,
      (chosen) => {
        // As Python writes them, so that the same deck compares equal.
        const order = chosen.includes("2") ? RANKS : ACE_HIGH;
        edit({ ranks: order.filter((each) => chosen.includes(each)).join(" ") });
      },
    ),
  );
  const suits = SUITS.map((suit) =>
    tile(
      suit,
      [...rules.suits],
      `${capitalised(SUIT_WORDS[suit])} in the deck`,
      suitIcon(suit, face),
      (chosen) => edit({ suits: SUITS.filter((each) => chosen.includes(each)).join("") }),
    ),
  );
  return [deck, h("div", { class: "ls-deck", "data-key": "deck" }, ranks, suits)];
}
