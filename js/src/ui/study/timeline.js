/** The bar that steps, plays and scrubs through a round. */

import { isSpectating } from "../../state/modes.js";
import { button, classes, h, inputOf, pixels } from "../dom.js";
import { icon } from "../icons.js";
import { along } from "./notation.js";

/** @import { Screen } from "../overlay/index.js" */
/** @import { Timeline } from "../../protocol/types.js" */

/** @param {Screen} screen */
export function timelineBar(screen) {
  const { desk, split, player } = screen;
  const { stepper } = desk;
  const { timeline } = stepper;
  if (!timeline || split.dock.height === 0) return null;
  const { at, length, round, rounds } = timeline;
  /**
   * @param {string} label
   * @param {Parameters<typeof icon>[0]} symbol
   * @param {string} key
   * @param {boolean} enabled
   * @param {() => void} act
   */
  const control = (label, symbol, key, enabled, act, className = "") =>
    button(
      label,
      () => enabled && act(),
      {
        class: className,
        "data-key": `timeline ${key}`,
        "aria-disabled": !enabled,
        "aria-keyshortcuts": key,
        title: `${label} (${key})`,
      },
      icon(symbol),
    );
  const { playing, mayPlay, mayStep } = stepper;
  // The scrubber reaches both ends too, so where room is short their buttons give way to it.
  const ends = split.dock.width >= (rounds > 1 ? 430 : 336);
  return h(
    "div",
    {
      class: classes("ls-dock", split.dock.width > 600 && "ls-roomy"),
      role: "group",
      "aria-label": "Timeline",
      "aria-busy": stepper.sending,
      "data-key": "timeline",
      inert: player.panel !== null,
      style: pixels({ ...split.dock, "font-size": split.fontSize }),
    },
    ends && control("First position", "first", "Home", at > 0, () => stepper.seek(0)),
    control("Step back", "back", ",", at > 0 || round > 0, () => stepper.back()),
    control(
      playing ? "Pause" : "Play",
      playing ? "pause" : "play",
      "P",
      playing || mayPlay,
      () => stepper.toggle(),
      "ls-go",
    ),
    control("Step forward", "step", ".", mayStep, () => stepper.step()),
    ends && control("Last position", "last", "End", at < length, () => stepper.toEnd()),
    scrubber(screen, timeline),
    rounds > 1 && roundPicker(screen, timeline),
  );
}

/**
 * @param {Screen} screen
 * @param {Timeline} timeline
 */
function scrubber({ desk }, timeline) {
  // In live play the computers have already moved, and the count must not give that away.
  const live = timeline.present && !isSpectating(desk.frame);
  const length = live ? Math.min(timeline.length, desk.following.log.length) : timeline.length;
  const at = Math.min(timeline.at, length);
  const words = `Move ${at} of ${length}`;
  return h(
    "div",
    { class: "ls-scrubber", "data-key": "scrubber" },
    h("input", {
      type: "range",
      min: 0,
      max: length,
      value: at,
      "aria-label": "Position",
      "aria-valuetext": words,
      style: `--at:${along(length ? at / length : 0)}`,
      oninput: (/** @type {Event} */ event) => desk.stepper.seek(inputOf(event).valueAsNumber),
    }),
    h("span", { "aria-hidden": true }, words),
  );
}

/**
 * @param {Screen} screen
 * @param {Timeline} timeline
 */
function roundPicker({ desk }, { round, rounds }) {
  const options = Array.from({ length: rounds }, (_, index) =>
    h("option", { value: index, selected: index === round }, `Round ${index + 1}`),
  );
  const onchange = (/** @type {Event} */ event) =>
    desk.stepper.seek(0, Number(inputOf(event).value));
  return h("select", { "aria-label": "Round", "data-key": "round", onchange }, options);
}
