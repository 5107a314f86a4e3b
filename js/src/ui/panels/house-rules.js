/** Every option of the rules, in plain words. Nothing changes until they are confirmed. */

import { RANKS, rankWord } from "../../protocol/cards.js";
import { button, h, inputOf } from "../dom.js";
import { capitalised } from "../words.js";
import { menu, section, segments, submitButton, toggle } from "./fields.js";

/** @import { Panel } from "../../state/player.js" */
/** @import { Frame, Rules } from "../../protocol/types.js" */

const ACTIONS = /** @type {const} */ ([
  ["draw_two", "The next player draws two"],
  ["reverse", "The direction reverses"],
  ["skip", "The next player is skipped"],
]);
const HIGHEST_TARGET = 10_000;

/** @param {Frame} frame */
export const rulesInForce = (frame) =>
  frame.round?.rules ?? /** @type {Rules} */ (frame.games[frame.game]);

/**
 * @param {Frame} frame
 * @returns {Panel}
 */
export const rulesPanel = (frame) => ({
  name: "rules",
  rules: rulesInForce(frame),
  takeTurns: frame.takeTurns,
});

/**
 * @param {import("../overlay/index.js").Screen} screen
 * @param {Extract<Panel, {name: "rules"}>} draft
 * @returns {import("./index.js").Contents}
 */
export function houseRules({ id, beat: { frame }, player }, draft) {
  const { rules, takeTurns } = draft;
  /** @param {Partial<Rules>} changes */
  const edit = (changes) => player.change({ panel: { ...draft, rules: { ...rules, ...changes } } });
  /** @param {"free_draw" | "may_keep" | "drawn_two_plays"} option @param {string} label */
  const switchFor = (option, label) => toggle(label, rules[option], (on) => edit({ [option]: on }));

  const limits = [...new Set([1, 3, rules.draw_limit, null])].map((limit) =>
    option(limit, limit === null ? "Until one plays" : limit === 1 ? "One card" : `Up to ${limit}`),
  );
  const actions = ACTIONS.map(([action, label]) => {
    const inUse = [
      "8",
      ...ACTIONS.filter(([other]) => other !== action).map(([other]) => rules[other]),
    ];
    const ranks = RANKS.filter((rank) => !inUse.includes(rank)).map((rank) =>
      option(rank, `${capitalised(rankWord(rank))}s`),
    );
    return menu(label, [option(null, "Never"), ...ranks], rules[action], (rank) =>
      edit({ [action]: rank }),
    );
  });
  const endings = [option(false, "One round"), option(true, "A scored match")];
  const target = h("input", {
    type: "number",
    inputmode: "numeric",
    required: true,
    min: 1,
    max: HIGHEST_TARGET,
    value: rules.target,
    oninput: (/** @type {Event} */ event) =>
      inputOf(event).validity.valid && edit({ target: inputOf(event).valueAsNumber }),
  });

  const choose = () => player.ask("choose", { rules, take_turns: takeTurns });
  return {
    title: "House rules",
    body: [
      section(
        "Drawing",
        segments(`${id}-draw`, limits, rules.draw_limit, (draw_limit) => edit({ draw_limit })),
        switchFor("free_draw", "You may draw even when a card plays"),
        switchFor("may_keep", "You may keep a drawn card that plays"),
      ),
      section(
        "Action cards",
        actions,
        rules.draw_two &&
          switchFor("drawn_two_plays", "A draw-two card taken in a penalty may be played"),
      ),
      section(
        "The deal",
        menu(
          "Cards each",
          [option(null, "7 for two, else 5"), ...numbers(1, 10)],
          rules.hand_size,
          (hand_size) => edit({ hand_size }),
        ),
        menu("Reshuffles in a round", numbers(0, 9), rules.reshuffles, (reshuffles) =>
          edit({ reshuffles }),
        ),
      ),
      section(
        "Winning",
        segments(`${id}-ending`, endings, rules.target !== null, (scored) =>
          edit({ target: scored ? 100 : null }),
        ),
        rules.target === null
          ? toggle("Take turns to start", takeTurns, (on) =>
              player.change({ panel: { ...draft, takeTurns: on } }),
            )
          : h(
              "label",
              { class: "ls-field", "data-key": "target" },
              h("span", {}, "Ending score"),
              target,
            ),
      ),
      section(
        "Start again from",
        h(
          "div",
          { class: "ls-row" },
          button("Long Suit rules", () => edit(frame.games["long-suit"]), { class: "ls-button" }),
          button("Action rules", () => edit(frame.games.action), { class: "ls-button" }),
        ),
      ),
    ],
    actions: [submitButton("Use these rules")],
    submit() {
      if (JSON.stringify(rules) !== JSON.stringify(rulesInForce(frame))) {
        return player.endingTheGame("Deal a new game", choose);
      }
      player.change({ panel: null });
      choose();
    },
  };
}

/**
 * @template Value
 * @param {Value} value
 * @param {string} label
 * @returns {[Value, string]}
 */
const option = (value, label) => [value, label];

/**
 * @param {number} first
 * @param {number} last
 */
const numbers = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, n) => option(first + n, String(first + n)));
