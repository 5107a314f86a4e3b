/** The rules in force, on one short screen. */

import { aRank } from "../../protocol/cards.js";
import { h } from "../dom.js";
import { capitalised } from "../words.js";
import { rulesInForce } from "./house-rules.js";

/** @import { Rules } from "../../protocol/types.js" */

const KEYS = [
  ["Arrows", "choose"],
  ["Enter", "play"],
  ["D", "draw"],
  ["K", "keep"],
  ["1–4", "suit"],
  ["N", "names"],
  ["S", "scores"],
  ["H", "hints"],
  ["W", "why"],
  ["I", "inspector"],
  ["R", "review"],
  [", .", "step back, forward"],
  ["Home End", "first, last move"],
  ["P", "run or pause"],
  ["Esc", "close"],
];
const LEARNING = ["Learn", "The bulb has hints and the inspector. Review grades a finished round."];

/**
 * @param {import("../overlay/index.js").Screen} screen
 * @returns {import("./index.js").Contents}
 */
export function help({ beat }) {
  const entries = [...rulesInWords(rulesInForce(beat.frame)), LEARNING].flatMap(([topic, text]) => [
    h("dt", {}, topic),
    h("dd", {}, text),
  ]);
  const keys = KEYS.map(([key, does]) => h("span", {}, h("kbd", {}, key), ` ${does} `));
  return { title: "How to play", body: [h("dl", {}, entries), h("p", { class: "ls-keys" }, keys)] };
}

/**
 * @param {Rules} rules
 * @returns {[topic: string, text: string][]}
 */
export function rulesInWords(rules) {
  const { draw_limit: limit, draw_two: two, reverse, skip, reshuffles, target } = rules;
  const howMany =
    limit === 1 ? "one card" : limit ? `until one plays, ${limit} at most` : "until one plays";
  const drawing = [
    rules.free_draw
      ? `If nothing plays, or by choice, draw ${howMany}.`
      : `Only if nothing plays, draw ${howMany}.`,
    rules.may_keep
      ? "If a drawn card plays, play it or keep it; you can play no other."
      : "If a drawn card plays, you must play it.",
    limit !== null && "If not, your turn ends.",
  ];
  const penalty = two && [
    `${capitalised(aRank(two))} makes the next player draw two and lose their turn,`,
    `unless they pass it on with ${aRank(two)} of their own.`,
    "The penalty grows by two each time. An 8 is no defence.",
    rules.drawn_two_plays
      ? `${capitalised(aRank(two))} drawn in the penalty may be played at once, and passes it on too.`
      : `${capitalised(aRank(two))} drawn in the penalty must wait for another turn.`,
  ];
  const actions = [
    reverse &&
      `${capitalised(aRank(reverse))} reverses the direction, unless only two are playing.`,
    skip && `${capitalised(aRank(skip))} skips the next player.`,
  ];
  const times = ["never", "once", "twice"][reshuffles] ?? `up to ${reshuffles} times`;
  const stock = [
    reshuffles
      ? `When it runs out, the pile is reshuffled, ${times} a round.`
      : "It is never refilled.",
    "If you can neither play nor draw, you pass. If everyone does, the fewest cards win.",
  ];
  const scoring = `Cards left in your hand count against you: an 8 is 50, a court card 10, an ace 1, others their number. When someone reaches ${target}, the lowest total wins.`;
  /** @param {(string | false | null)[]} sentences */
  const joined = (sentences) => sentences.filter(Boolean).join(" ");

  /** @type {[string, string][]} */
  const topics = [
    ["Aim", "Be the first to play all your cards."],
    [
      "Play",
      "Match the suit or the rank of the top card. An 8 plays on anything, and you name the suit to follow.",
    ],
    ["Draw", joined(drawing)],
    ["Penalty", joined(penalty || [])],
    ["Actions", joined(actions)],
    ["Stock", joined(stock)],
    ["Score", target ? scoring : ""],
  ];
  return topics.filter(([, text]) => text);
}
