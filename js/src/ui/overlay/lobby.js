/** The table before the deal: who sits where, and which game. */

import { button, h, picture, pixels } from "../dom.js";
import { icon } from "../icons.js";
import { rulesInForce, rulesPanel } from "../panels/house-rules.js";
import { GAME_TITLES, offerWords } from "../words.js";
import { chairs } from "./chairs.js";

/** @import { GameName } from "../../protocol/types.js" */
/** @import { Screen } from "./index.js" */

const BLURBS = {
  "long-suit": "One round. Match the suit or the rank; eights are wild.",
  action: "A match to 100. Twos make you draw; nines reverse.",
  classic: "Draw all you like; the winner collects. First to 100.",
  "mau-mau": "32 cards, wild jacks, and call your last card.",
  house: "Your own game. Choose it to change the rules.",
};

/** @param {Screen} screen */
export function lobby(screen) {
  const { beat, layout, settings, looks, player } = screen;
  const { game, offer } = beat.frame;
  const { wild, suits } = rulesInForce(beat.frame);
  const centre = h(
    "div",
    { class: "ls-lobby", "data-key": "lobby", style: pixels({ top: layout.lobbyTop }) },
    h(
      "div",
      { class: "ls-wilds", style: `--cards:${suits.length}` },
      [...suits].map((suit) =>
        picture(looks.face(wild + suit, settings.card_face, true), "ls-wild"),
      ),
    ),
    h("p", { class: "ls-title" }, "Long Suit"),
    games(screen),
    h("p", { class: "ls-blurb" }, BLURBS[game]),
    h(
      "div",
      { class: "ls-row" },
      button("Tap here to play", () => player.dealOn(), { class: "ls-button ls-primary ls-large" }),
      offer && resumeOffer(screen, offer),
    ),
    button("Watch the computers", () => player.ask("deal", { watch: true }), {
      class: "ls-link ls-watch",
    }),
  );
  return [
    h("div", { class: "ls-baize", "data-key": "felt", onclick: () => player.dealOn() }),
    centre,
    chairs(screen),
  ];
}

/** @param {Screen} screen */
function games({ beat: { frame }, player }) {
  /** @param {GameName} game */
  const choose = (game) => {
    const rules = frame.games[game];
    if (rules && game !== frame.game) player.ask("choose", { rules, take_turns: frame.takeTurns });
    else if (game === "house") player.change({ panel: rulesPanel(frame) });
  };
  const buttons = /** @type {GameName[]} */ (Object.keys(GAME_TITLES)).map((game) =>
    button(GAME_TITLES[game], () => choose(game), {
      "aria-label": GAME_TITLES[game], // or the title, where it is shown, would join the name
      "aria-pressed": game === frame.game,
      title: BLURBS[game],
    }),
  );
  return h("div", { class: "ls-segments ls-games", role: "group", "aria-label": "Game" }, buttons);
}

/**
 * @param {Screen} screen
 * @param {NonNullable<import("../../protocol/types.js").Frame["offer"]>} offer
 */
function resumeOffer({ player }, offer) {
  return h(
    "div",
    { class: "ls-offer" },
    h(
      "button",
      { type: "button", "data-key": "resume", onclick: () => player.ask("resume") },
      "Resume your game ",
      h("small", {}, offerWords(offer)),
    ),
    button("Discard the unfinished game", () => player.discardOffer(), {}, icon("close")),
  );
}
