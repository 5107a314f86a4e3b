/** Moves in words, and the cards to be found in a sentence. Pure. */

import { cardWords, SUIT_WORDS } from "../../protocol/cards.js";

/** @import { Suit } from "../../protocol/types.js" */

/** @typedef {{rank: string, suit: Suit, named?: Suit}} Mention a suit alone has no rank */

const RANK = "(10|[2-9AJQK])";
const MENTION = new RegExp(
  `(?:\\b${RANK})?([♠♥♣♦])\\ufe0f?(?:[>→]([♠♥♣♦]))?|\\b${RANK}([SHCD])(?:>([SHCD]))?\\b`,
  "g",
);
/** @type {Record<string, Suit>} */
const SUIT_OF = { "♠": "S", "♥": "H", "♣": "C", "♦": "D", S: "S", H: "H", C: "C", D: "D" };

/**
 * Cuts text into plain stretches and the cards, suits and moves that it mentions.
 * @param {string} text
 * @returns {(string | Mention)[]}
 */
export function mentions(text) {
  /** @type {(string | Mention)[]} */
  const parts = [];
  let end = 0;
  for (const match of text.matchAll(MENTION)) {
    const [rank = "", suit, named] = match[2] ? match.slice(1, 4) : match.slice(4);
    parts.push(text.slice(end, match.index), { rank, suit: SUIT_OF[suit], named: SUIT_OF[named] });
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)].filter(Boolean);
}

/** @param {Mention} mention */
export function mentionWords({ rank, suit, named }) {
  const words = rank ? cardWords(rank + suit) : SUIT_WORDS[suit];
  return named ? `${words}, naming ${SUIT_WORDS[named]}` : words;
}

/** The move as it stands among the legal ones. @param {string} move */
export const called = (move) => move.replace(" uncalled", "");

/**
 * What a seat did, with the card left as its code.
 * @param {{move: string, kept: boolean}} made
 */
export function deed({ move, kept }) {
  if (move === "pass") return kept ? "kept the card" : "passed";
  return move === "draw" ? "drew" : `played ${move.replace("uncalled", "without calling")}`;
}

/** For a screen reader. @param {string} text */
export const spoken = (text) =>
  mentions(text)
    .map((part) => (typeof part === "string" ? part : mentionWords(part)))
    .join("");
