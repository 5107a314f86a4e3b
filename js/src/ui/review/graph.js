/** One seat's chance over the round. It is a slider too: a tap or an arrow goes to that move. */

import { clamp } from "../../render/numbers.js";
import { h, shape } from "../dom.js";
import { along, who } from "../study/notation.js";
import { deed, spoken } from "../study/phrases.js";
import { knownCurve, trueCurve } from "./curves.js";
import { GRADES } from "./grades.js";

/** @import { Review, Timeline } from "../../protocol/types.js" */
/** @import { Point } from "./curves.js" */
/** @import { Sheet } from "../study/notation.js" */

// A tap this close to a marked move means that move.
const SNAP_PX = 12;

/**
 * @param {Sheet} sheet
 * @param {Review} review
 * @param {Timeline} timeline
 * @param {number} seat
 */
export function graph(sheet, review, { at, length }, seat) {
  const { stepper } = sheet.desk;
  const span = Math.max(1, length);
  const known = knownCurve(review, seat, length);
  const slips = review.moves.filter((made) => made.seat === seat && GRADES[made.grade].mark);
  /** @param {Point[]} points @param {number} side of the margin: 1, 0 or -1 */
  const trace = (points, side = 0) =>
    points.map(
      ({ at, chance, margin }) =>
        `${((100 * at) / span).toFixed(2)},${(100 - 100 * clamp(chance + side * margin, 0, 1)).toFixed(2)}`,
    );
  /** @param {string} tag @param {string} name @param {string[]} points */
  const line = (tag, name, points) => shape(tag, { class: name, points: points.join(" ") });
  const floor = known
    .filter((_, index) => index === 0 || index === known.length - 1)
    .map((point) => ({ ...point, chance: 0 }));
  const drawing = shape(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" },
    shape("path", { class: "ls-rules", d: "M0 25H100M0 50H100M0 75H100" }),
    line("polygon", "ls-area", trace([...known, ...floor.toReversed()])),
    line("polyline", "ls-true", trace(trueCurve(review, seat))),
    line("polygon", "ls-band", [...trace(known, 1), ...trace(known.toReversed(), -1)]),
    line("polyline", "ls-known", trace(known)),
  );
  /** @param {number} at @param {number} chance */
  const spot = (at, chance) => `left:${along(at / span)};bottom:${along(chance)}`;
  const here = known.find((point) => point.at === at);

  /** @param {PointerEvent} event */
  const point = (event) => {
    if (event.buttons !== 1) return;
    const plot = /** @type {HTMLElement} */ (event.currentTarget);
    const { left, width } = plot.getBoundingClientRect();
    const exact = (span * (event.clientX - left)) / width;
    const pressed = event.type === "pointerdown";
    const [nearest] = slips
      .map(({ number }) => number)
      .sort((a, b) => Math.abs(a - exact) - Math.abs(b - exact));
    const snaps = pressed && (Math.abs(nearest - exact) * width) / span < SNAP_PX;
    const wanted = snaps ? nearest : clamp(Math.round(exact), 0, length);
    if (pressed) plot.setPointerCapture(event.pointerId);
    if (wanted !== at) stepper.seek(wanted);
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const wanted = {
      ArrowLeft: at - 1,
      ArrowDown: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at + 1,
      PageUp: slips.findLast(({ number }) => number < at)?.number ?? 0,
      PageDown: slips.find(({ number }) => number > at)?.number ?? length,
      Home: 0,
      End: length,
    }[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    stepper.seek(clamp(wanted, 0, length));
  };
  const pronoun = sheet.round.seats[seat].person ? "they" : "it";
  const knower = who(sheet, seat) === "You" ? "you" : pronoun;
  const made = review.moves.find(({ number }) => number === at);
  const said =
    made && `: ${who(sheet, made.seat)} ${spoken(deed(made))}, ${GRADES[made.grade].name}`;

  return h(
    "div",
    { class: "ls-graph", "data-key": "graph" },
    h(
      "div",
      { class: "ls-scale", "aria-hidden": true },
      ["100%", "50%", "0%"].map((text) => h("span", {}, text)),
    ),
    h(
      "div",
      {
        class: "ls-plot",
        role: "slider",
        tabindex: 0,
        "aria-label": "Chance to win, move by move",
        "aria-valuemin": 0,
        "aria-valuemax": length,
        "aria-valuenow": at,
        "aria-valuetext": at === 0 ? "The deal" : `Move ${at}${said ?? ""}`,
        onpointerdown: point,
        onpointermove: point,
        onkeydown,
      },
      drawing,
      h("span", { class: "ls-cursor", style: `left:${along(at / span)}` }),
      here && h("span", { class: "ls-here", style: spot(at, here.chance) }),
      slips.map(({ number, chance, grade }) =>
        h("span", {
          class: `ls-slip ls-grade-${grade}`,
          style: spot(number, chance),
          "data-mark": GRADES[grade].mark,
        }),
      ),
    ),
    h(
      "ul",
      { class: "ls-legend" },
      h("li", {}, h("span", { class: "ls-key-known" }), `On what ${knower} could know`),
      h("li", {}, h("span", { class: "ls-key-true" }), "Seeing every hand"),
    ),
  );
}
