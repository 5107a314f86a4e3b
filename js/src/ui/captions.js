/** What the table says. Pure. */

import { aRank, cardWords, rankOf, SUIT_WORDS } from "../protocol/cards.js";
import { counted, inSentence, listed } from "./words.js";

/** @import { Beat } from "../state/beats.js" */
/** @import { Round } from "../protocol/types.js" */

/**
 * A seat as the subject of a sentence.
 * @param {Round} round
 * @param {string[]} names by chair
 * @param {number} seat
 */
export function seatWords(round, names, seat) {
  const { chair, name, person } = round.seats[seat];
  const alone = round.seats.filter((each) => each.person).length === 1;
  return person && alone ? "You" : inSentence(names[chair] || name);
}

/**
 * What just happened.
 * @param {Beat} beat
 * @param {string[]} names
 */
export function caption({ frame: { round }, run, reversed }, names) {
  if (!round) return "";
  const event = round.lastEvent;
  const top = round.pile.at(-1);
  if (!event) return top ? `The ${cardWords(top)} is turned up` : "";
  const who = seatWords(round, names, event.seat);
  if (event.kind === "reshuffle") return "The pile is shuffled into a new stock";
  if (event.kind === "pass") return `${who} couldn’t play or draw, and passed`;
  if (event.kind === "penalty")
    return `${who} took ${run ? counted(run, "penalty card") : "the penalty"}`;
  if (event.kind === "draw") {
    if (event.card) return `${who} drew the ${cardWords(event.card)}`;
    return `${who} drew ${run && run > 1 ? counted(run, "card") : "a card"}`;
  }

  const card = event.card ?? "";
  const left = round.counts[event.seat];
  if (left === 0) return `${who} went out with the ${cardWords(card)}`;
  const last = left === 1 ? " · last card!" : "";
  if (rankOf(card) === "8") return `${who} played an 8 and named ${SUIT_WORDS[event.suit]}${last}`;
  if (event.owed > 0) return `${who} played ${aRank(rankOf(card))}: draw ${event.owed}${last}`;
  if (reversed) return `${who} played ${aRank(rankOf(card))}: reverse${last}`;
  if (rankOf(card) === round.rules.skip) return `${who} played ${aRank(rankOf(card))}: skip${last}`;
  return `${who} played the ${cardWords(card)}${last}`;
}

/**
 * What the viewer can do now.
 * @param {Round} round
 */
export function prompt({ moves, owed, lastEvent, viewer }) {
  const somethingPlays = moves.some((move) => move !== "draw" && move !== "pass");
  if (!somethingPlays && !moves.includes("draw")) return "";
  if (owed > 0) return somethingPlays ? `Pass it on, or draw ${owed}` : `Draw ${owed} cards`;
  if (moves.includes("pass")) return "Play it, or keep it";
  if (!somethingPlays) return "Nothing plays: draw a card";
  return lastEvent?.kind === "draw" && lastEvent.seat === viewer ? "It plays!" : "Your turn";
}

/**
 * Whose turn it is, for someone who has no move to make.
 * @param {Round} round
 * @param {string[]} names
 */
export function onlooking(round, names) {
  const { turn, thinking } = round;
  if (turn === null) return "";
  const who = seatWords(round, names, turn);
  if (thinking) return `${who} is thinking…`;
  return `${who} to move`;
}

/**
 * What would have played, for someone who tapped a card that does not.
 * @param {Round} round
 */
export function reminder({ moves, owed, pile, suit, lastEvent, viewer }) {
  const rank = rankOf(pile.at(-1) ?? "");
  if (owed > 0) return `Only ${aRank(rank)} answers ${aRank(rank)}`;
  const justDrew = lastEvent?.seat === viewer && lastEvent.kind === "draw";
  if (moves.includes("pass") || justDrew) return "Only the card you drew can be played";
  return `Match ${SUIT_WORDS[suit]}${rank === "8" ? "" : ` or ${aRank(rank)}`}, or play an 8`;
}

/**
 * Who won, and why.
 * @param {Round} round
 * @param {string[]} names
 * @returns {{title: string, reason: string}}
 */
export function verdict(round, names) {
  const { standing, rules, counts } = round;
  const winners = round.result?.winners ?? [];
  /** @param {number[]} seats */
  const who = (seats) => listed(seats.map((seat) => seatWords(round, names, seat)));
  /** @param {number[]} seats @param {string} prize */
  const wins = (seats, prize) => {
    if (seats.length > 1) return `${who(seats)} share ${prize || "the win"}`;
    if (who(seats) === "You") return `${`You win ${prize}`.trim()}!`;
    return `${who(seats)} wins ${prize}`.trim();
  };

  const fewest = `${who(winners)} had the fewest cards (${counts[winners[0]]})`;
  const reason = round.result?.blocked
    ? `Nobody could play or draw. ${fewest}.`
    : `${who(winners)} went out with the ${cardWords(round.pile.at(-1) ?? "")}.`;
  if (rules.target === null) return { title: wins(winners, ""), reason };
  if (standing.winners.length === 0) {
    const next = `The match ends at ${rules.target}; the lowest total wins.`;
    return { title: wins(winners, `round ${standing.scores.length}`), reason: `${reason} ${next}` };
  }
  const highest = Math.max(...standing.totals);
  const reached = `${who([standing.totals.indexOf(highest)])} reached ${highest}`;
  const lowest = `the lowest total is ${Math.min(...standing.totals)}`;
  return { title: wins(standing.winners, "the match"), reason: `${reached}, and ${lowest}.` };
}

/**
 * The verdict as it is read aloud.
 * @param {Round} round
 * @param {string[]} names
 */
export function verdictInFull(round, names) {
  const { title, reason } = verdict(round, names);
  return `${title}${title.endsWith("!") ? "" : "."} ${reason}`;
}
