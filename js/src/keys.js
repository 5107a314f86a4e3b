/** The keyboard. Only the keys that the table uses are stopped, so Tab still leaves it. */

import { SUITS } from "./cards.js";
import { isSpectating, mayInspect, showsResult, sideOf } from "./modes.js";
import { isCurtained } from "./overlay/curtain.js";

/** @import { Player } from "./player.js" */
/** @import { Desk } from "./study/desk.js" */

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @param {Desk} desk
 * @param {HTMLElement} root
 */
export function onKey(event, player, desk, root) {
  // Shift+Enter is how people move on through a notebook. It must not play a card.
  if (event.shiftKey && event.key === "Enter") return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (event.key === "Tab") return;
  const target = /** @type {HTMLElement} */ (event.target);

  if (player.panel) {
    // A panel's own controls need their keys, but the notebook must not hear them.
    event.stopPropagation();
    const asked = player.panel.name === "aid" && player.panel.aid;
    if (asked && symbolOf(event) === asked[0]) return desk.choose(asked, true);
    if (event.key !== "Escape") return;
    player.change({ panel: player.panel.name === "confirm" ? player.panel.back : null });
    event.preventDefault();
    return;
  }
  if (["Enter", " "].includes(event.key) && target.matches("button"))
    return event.stopPropagation();

  if (event.defaultPrevented || needsKey(target, event.key)) return event.stopPropagation();

  const action = studyActionFor(event, player, desk) ?? actionFor(event, player, root);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}

/**
 * Whether a control in the timeline or the side panel has its own use for the key.
 * @param {HTMLElement} target
 * @param {string} key
 */
function needsKey(target, key) {
  if (target.matches("select")) return true;
  if (target.matches("input") && key in ARROWS) return true;
  const scrolls = ["ArrowUp", "ArrowDown", "PageUp", "PageDown", "Home", "End", " ", "Enter"];
  return !!target.closest(".ls-side, input") && scrolls.includes(key);
}

/**
 * Where a layout has no Latin letters, or needs Shift for digits, go by the key's place.
 * @param {KeyboardEvent} event
 */
function symbolOf({ key, code }) {
  const symbol = /^[a-z0-9]$/i.test(key) ? key : (code.match(/^(?:Key|Digit)(.)$/)?.[1] ?? key);
  return symbol.toLowerCase();
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @param {Desk} desk
 * @returns {(() => void) | undefined}
 */
function studyActionFor(event, player, desk) {
  const { transport, frame } = desk;
  const { timeline, hints, whatIf } = frame.study;
  const side = sideOf(frame);
  if (!frame.round) return undefined;
  const [back, step, toggle] = [
    () => transport.back(),
    () => transport.step(),
    () => transport.toggle(),
  ];
  /** @type {Record<string, () => void>} */
  const actions = {
    ...(mayInspect(frame) && { i: () => desk.toggle("inspector") }),
    ...(desk.mayHint && { h: () => desk.toggle("hints") }),
    ...(desk.mayHint && hints && { w: () => player.change({ panel: { name: "why" } }) }),
    ...(showsResult(frame) && { r: () => desk.show("review", true) }),
    ...(side &&
      side !== "what-if" &&
      !whatIf &&
      !player.eight && { escape: () => desk.show(side, false) }),
    ...(timeline && {
      ",": back,
      ".": step,
      p: toggle,
      home: () => transport.seek(0),
      end: () => transport.toEnd(),
    }),
    // With no hand to play, the arrows have no ring to move.
    ...(isSpectating(frame) && { arrowleft: back, arrowright: step, " ": toggle }),
  };
  return actions[event.key] ?? actions[symbolOf(event)];
}

/**
 * @param {KeyboardEvent} event
 * @param {Player} player
 * @param {HTMLElement} root
 * @returns {(() => void) | undefined}
 */
function actionFor(event, player, root) {
  const { key } = event;
  if (key in ARROWS) {
    return () => (player.eight ? moveAmongSuits(root, ARROWS[key]) : player.moveRing(ARROWS[key]));
  }
  const symbol = symbolOf(event);
  const suit = SUITS[Number(symbol) - 1];
  if (suit) return () => player.nameSuit(suit);
  /** @type {Record<string, () => void>} */
  const actions = {
    enter: () => enter(player),
    escape: () => player.change({ eight: null }),
    d: () => player.eight || player.draw(),
    k: () => player.move("pass"),
    n: () => player.change({ panel: { name: "names" } }),
  };
  return actions[symbol];
}

/** @param {Player} player */
function enter(player) {
  const round = player.round;
  if (!round || round.result) player.dealOn();
  else if (isCurtained(round)) player.ask("uncover");
  else if (player.eight) player.nameSuit(round.longestSuit);
  else if (player.ring) player.tapCard(player.ring);
  else player.moveRing(0);
}

/**
 * @param {HTMLElement} root
 * @param {number} step
 */
function moveAmongSuits(root, step) {
  const suits = [...root.querySelectorAll("button")].filter((each) => each.matches(".ls-suit"));
  const place = suits.findIndex((each) => each.matches(":focus"));
  suits.at((place + step) % suits.length)?.focus({ preventScroll: true });
}
