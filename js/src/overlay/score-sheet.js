/** The points in each hand, and the match's scores round by round. */

import { cardWords } from "../cards.js";
import { classes, h, picture, unseen } from "../dom.js";
import { scroller } from "./scroller.js";
import { dealerMark } from "./seats.js";

/** @import { Result, Round } from "../types.js" */
/** @import { Screen } from "./index.js" */

/**
 * @param {Screen} screen
 * @param {Round} round
 * @param {Result} result
 */
export function scoreSheet({ settings, looks }, { seats, standing }, result) {
  const names = seats.map(({ chair, name }) => settings.names[chair] || name);
  /** @param {number} seat */
  const nameOf = (seat) =>
    h("span", { class: "ls-name", dir: "auto", title: names[seat] }, names[seat]);
  /** @param {number} seat */
  const avatarOf = (seat) => {
    const { chair } = seats[seat];
    return picture(looks.avatar(settings.avatars[chair], chair), "ls-avatar");
  };
  const latest = standing.scores[standing.scores.length - 1];

  const hands = result.hands.map((hand, seat) => {
    const cards = hand.map((card, index) =>
      h(
        "span",
        { class: "ls-counted" },
        picture(looks.face(card, "large-index"), "ls-mini"),
        unseen(`${cardWords(card)}: `),
        String(result.points[seat][index]),
      ),
    );
    return h(
      "li",
      {},
      avatarOf(seat),
      nameOf(seat),
      hand.length > 0
        ? h("span", { class: "ls-counting", style: `--cards:${hand.length}` }, cards)
        : h("em", {}, "Went out"),
      h("strong", {}, `+${latest[seat]}`),
    );
  });

  const lowest = Math.min(...standing.totals);
  const heads = seats.map((_, seat) =>
    h(
      "th",
      { scope: "col" },
      h("div", {}, avatarOf(seat), nameOf(seat), seat === standing.dealer && dealerMark()),
    ),
  );
  const rounds = standing.scores.map((scores, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(index + 1)),
      scores.map((points) => h("td", {}, String(points))),
    ),
  );
  const totals = standing.totals.map((total) =>
    h(
      "td",
      { class: classes(total === lowest && "ls-lowest") },
      String(total),
      total === lowest && unseen(" (lowest)"),
    ),
  );
  const table = h(
    "table",
    { "aria-label": "Score sheet" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Round"), heads)),
    h("tbody", {}, rounds),
    h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, "Total"), totals)),
  );
  /** A keyboard can only scroll what it can reach. @param {string} label */
  const reachable = (label) => ({ role: "group", "aria-label": label, tabindex: 0 });
  return h(
    "div",
    { class: "ls-scores" },
    scroller({ class: "ls-hands", ...reachable("Points in each hand") }, [h("ul", {}, hands)]),
    h("div", { class: "ls-rounds", ...reachable("Rounds") }, table),
  );
}
