/** The points in each hand, and the match's scores round by round. */

import { cardWords, isWild } from "../../protocol/cards.js";
import { fitsInFull } from "../../render/layout/sheet.js";
import { sum } from "../../render/numbers.js";
import { bestTotal } from "../captions.js";
import { classes, h, picture, pixels, unseen } from "../dom.js";
import { scroller } from "../scroller.js";
import { dealerMark, leastWidth, nameTag } from "./seats.js";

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
        picture(screen.looks.face(card, "large-index", isWild(round.rules, card)), "ls-mini"),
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
      // Where the winner collects, a loser's hand is counted but adds nothing to their own total.
      round.rules.scoring === "winner" && !result.winners.includes(seat)
        ? h("strong", { class: "ls-given" }, String(sum(result.points[seat])))
        : h("strong", {}, `+${latest[seat]}`),
    );
  });

  const sizes = result.hands.map((hand) => hand.length);
  const tucked = !fitsInFull(screen.layout, sizes, standing.winners.length > 0);
  return h(
    "div",
    { class: classes("ls-scores", tucked && "ls-tucked") },
    scroller({ class: "ls-hands", ...reachable("Points in each hand") }, [h("ul", {}, hands)]),
    roundsTable(screen, round),
  );
}

/**
 * @param {Screen} screen
 * @param {Round} round
 */
export function roundsTable(screen, { rules, seats, standing }) {
  const names = seats.map(({ chair, name }) => screen.settings.names[chair] || name);
  // With this as its font size, the stylesheet can ask whether a column is as wide as the names.
  const style = pixels({ "font-size": Math.max(...names.map(leastWidth)) });
  const heads = seats.map((each, seat) =>
    h(
      "th",
      { scope: "col" },
      h(
        "div",
        { class: "ls-column", style },
        h("div", {}, who(screen, each), seat === standing.dealer && dealerMark()),
      ),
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
  const totals = standing.totals.map((total, seat) =>
    h(
      "td",
      { class: classes(standing.leaders.includes(seat) && "ls-leading") },
      String(total),
      standing.leaders.includes(seat) && unseen(` (${bestTotal(rules)})`),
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
