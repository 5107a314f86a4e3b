/** The pieces that the side panel is written in: small cards, sentences, seats and headings. */

import { seatWords } from "../captions.js";
import { button, h, picture } from "../dom.js";
import { icon, suitIcon } from "../icons.js";
import { mentions, mentionWords } from "./phrases.js";

/** @import { Child } from "../dom.js" */
/** @import { Screen } from "../overlay/index.js" */
/** @import { Round } from "../../protocol/types.js" */

/** @typedef {Screen & {round: Round}} Sheet what the side panel is built from */

/**
 * Text, with its cards and suits drawn. Nothing in it is ever read as markup.
 * @param {Screen} screen
 * @param {string} text
 * @returns {Child[]}
 */
export function prose({ settings: { card_face: face } }, text) {
  return mentions(text).map((part) =>
    typeof part === "string"
      ? part
      : h(
          "span",
          { class: "ls-token", role: "img", "aria-label": mentionWords(part) },
          part.rank,
          suitIcon(part.suit, face),
          part.named && [icon("naming"), suitIcon(part.named, face)],
        ),
  );
}

/**
 * A move that could be made.
 * @param {Screen} screen
 * @param {string} move
 * @param {"Keep" | "Pass"} pass what a pass is called here
 */
export function moveToken(screen, move, pass) {
  const word = move === "draw" ? "Draw" : move === "pass" && pass;
  const token = word ? h("span", { class: "ls-token ls-wordy" }, word) : prose(screen, move);
  return h("span", { class: "ls-move" }, token);
}

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
export const who = ({ round, settings }, seat) => seatWords(round, settings.names, seat);

/**
 * @param {Sheet} sheet
 * @param {number} seat
 */
export function avatar({ round, settings, looks }, seat) {
  const { chair } = round.seats[seat];
  return picture(looks.avatar(settings.avatars[chair], chair), "ls-avatar");
}

/**
 * @param {string} title
 * @param {Child} aside
 * @param {...(Child | Child[])} children
 */
export function part(title, aside, ...children) {
  const heading = h("p", { role: "heading", "aria-level": 3 }, title);
  return h(
    "div",
    { class: "ls-part", role: "group", "aria-label": title, "data-key": `part ${title}` },
    h("div", { class: "ls-part-top" }, heading, aside && h("span", {}, aside)),
    ...children,
  );
}

/**
 * A part that has just been asked for, and so scrolls into sight.
 * @type {typeof part}
 */
export function unfolded(...contents) {
  const element = part(...contents);
  element.toggleAttribute("data-reveal");
  return element;
}

/** @param {...(Child | Child[])} children */
export const note = (...children) => h("p", { class: "ls-note" }, ...children);

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export const action = (label, onclick, attributes) =>
  button(label, onclick, { class: "ls-button", "data-key": `side ${label}`, ...attributes });

/**
 * Shows or hides the better move.
 * @param {Screen} screen
 */
export const answerButton = ({ desk, split }) =>
  action(
    desk.isUnfolded("answer") ? "Hide the answer" : "Show the answer",
    () => {
      desk.change({ enlarged: desk.enlarged || split.cramped });
      desk.fold("answer");
    },
    {
      "data-key": "answer",
    },
  );

/** @param {number} share */
export const along = (share) => `${(100 * share).toFixed(2)}%`;
