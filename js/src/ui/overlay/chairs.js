/** Who sits where before the deal. */

import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { inSentence, levelWords } from "../words.js";
import { plate, plateAt } from "./seats.js";

/** @import { Frame, Occupant } from "../../protocol/types.js" */
/** @import { Screen } from "./index.js" */

const USUAL_PLACES = 4;

/**
 * The taken chairs, and enough empty ones to make four or to add one more player.
 * @param {Pick<Frame, "chairs" | "mostPlayers">} frame
 */
export function chairsOnShow({ chairs, mostPlayers }) {
  const all = [...chairs.keys()];
  const empty = all.filter((chair) => chairs[chair].occupant === "empty");
  const taken = all.length - empty.length;
  const places = Math.min(mostPlayers, Math.max(USUAL_PLACES, taken + 1));
  return all.filter((chair) => !empty.includes(chair, places - taken));
}

/** @param {Screen} screen */
export function chairs(screen) {
  return h(
    "ul",
    { class: "ls-seats", "data-key": "chairs", "aria-label": "Players" },
    chairsOnShow(screen.beat.frame).map((chair, place) => chairAt(screen, chair, place)),
  );
}

/**
 * @param {Screen} screen
 * @param {number} chair
 * @param {number} place
 */
function chairAt(screen, chair, place) {
  const { beat, settings, player } = screen;
  const { occupant, name, guest } = beat.frame.chairs[chair];
  const placed = {
    ...plateAt(
      screen,
      place,
      occupant === "empty" ? "" : settings.names[chair] || name,
      occupant === "empty" && "ls-vacant",
    ),
    "data-key": `chair ${chair}`,
  };
  /** @param {Occupant} occupant */
  const seat = (occupant) => () => player.ask("seat", { chair, occupant });
  if (chair === 0) return h("li", placed, plate(screen, chair, name));
  if (occupant === "empty") {
    const add = [
      h("span", { class: "ls-avatar" }, icon("add")),
      h("span", { class: "ls-label" }, "Tap to add"),
    ];
    return h(
      "li",
      placed,
      h("button", { type: "button", "data-key": `add ${chair}`, onclick: seat("computer") }, add),
    );
  }

  const who = inSentence(settings.names[chair] || name);
  const other = occupant === "person" ? "computer" : "person";
  const is = occupant === "person" ? "Person" : "Computer";
  const strength = settings.searching ? "Searches" : levelWords(settings.level);
  const others = beat.frame.chairs.filter((each) => each.occupant !== "empty").length - 1;
  return h(
    "li",
    placed,
    plate(screen, chair, name, occupant === "computer" && !guest && strength),
    button(
      `${is}: give ${who}’s seat to a ${other}`,
      seat(other),
      { class: "ls-swap", "data-key": `swap ${chair}`, title: `Give this seat to a ${other}` },
      h("span", {}, is, icon("swap")),
    ),
    others > 1 &&
      button(
        `Remove ${who}`,
        seat("empty"),
        { class: "ls-remove", "data-key": `remove ${chair}` },
        icon("close"),
      ),
  );
}
