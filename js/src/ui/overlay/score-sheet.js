/** The points in each hand, and the match's scores round by round. */

import { cardWords } from "../../protocol/cards.js";
import { classes, h, picture, unseen } from "../dom.js";
import { scroller } from "../scroller.js";
import { dealerMark, nameTag } from "./seats.js";

/** @import { Result, Round } from "../../protocol/types.js" */
/** @import { Screen } from "./index.js" */

/**
 * A seat's avatar and name.
 * @param {Screen} screen
 * @param {Round["seats"][number]} seat
 */
function who({ settings, looks }, { chair, name }) {
  const avatar = picture(looks.avatar(settings.avatars[chair], chair), "ls-avatar");
  return [avatar, nameTag(settings.names[chair] || name)];
}

/** A keyboard can only scroll what it can reach. @param {string} label */
const reachable = (label) => ({ role: "group", "aria-label": label, tabindex: 0 });

/**
 * @param {Screen} screen
 * @param {Round} round
 * @param {Result} result
 */
export function scoreSheet(screen, round, result) {
  const { seats, standing } = round;
  const latest = standing.scores[standing.scores.length - 1];

  const hands = result.hands.map((hand, seat) => {
    const cards = hand.map((card, index) =>
      h(
        "span",
        { class: "ls-counted" },
        picture(screen.looks.face(card, "large-index"), "ls-mini"),
        unseen(`${cardWords(card)}: `),
        String(result.points[seat][index]),
      ),
    );
    return h(
      "li",
      {},
      who(screen, seats[seat]),
      hand.length > 0
        ? h("span", { class: "ls-counting", style: `--cards:${hand.length}` }, cards)
        : h("em", {}, "Went out"),
      h("strong", {}, `+${latest[seat]}`),
    );
  });

  return h(
    "div",
    { class: "ls-scores" },
    scroller({ class: "ls-hands", ...reachable("Points in each hand") }, [h("ul", {}, hands)]),
    roundsTable(screen, round),
  );
}

/**
 * @param {Screen} screen
 * @param {Round} round
 */
export function roundsTable(screen, { seats, standing }) {
  const lowest = standing.scores.length > 0 ? Math.min(...standing.totals) : null;
  const heads = seats.map((each, seat) =>
    h(
      "th",
      { scope: "col" },
      h("div", {}, who(screen, each), seat === standing.dealer && dealerMark()),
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
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, unseen("Round")), heads)),
    h("tbody", {}, rounds),
    h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, "Total"), totals)),
  );
  return h("div", { class: "ls-rounds", ...reachable("Rounds") }, table);
}
