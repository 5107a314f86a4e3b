import assert from "node:assert/strict";
import { test } from "node:test";
import { rulesInWords } from "../src/ui/panels/help.js";
import { RULES } from "./frames.js";

const words = (changes) => Object.fromEntries(rulesInWords({ ...RULES, ...changes }));

test("a plain game has no word of actions or scores", () => {
  assert.deepEqual(Object.keys(words()), ["Aim", "Play", "Draw", "Stock"]);
});

for (const [changes, topic, says] of [
  [{}, "Draw", /by choice, draw one card\..* or keep it; you can play no other.* turn ends/],
  [{ draw_limit: 3 }, "Draw", /until one plays, 3 at most/],
  [
    { draw_limit: null, free_draw: false },
    "Draw",
    /^Only if nothing plays, draw until one plays\./,
  ],
  [{ may_keep: false }, "Draw", /you must play it/],
  [{ draw_two: "2" }, "Penalty", /^A 2 makes the next player draw two and lose their turn/],
  [{ draw_two: "A" }, "Penalty", /with an ace of their own.* grows by two.* An 8 is no defence/],
  [{ draw_two: "2" }, "Penalty", /A 2 drawn in the penalty must wait/],
  [{ draw_two: "2", drawn_two_plays: true }, "Penalty", /at once, and passes it on/],
  [{ reverse: "A", skip: "Q" }, "Actions", /^An ace reverses .* only two .* A queen skips/],
  [{}, "Stock", /once a round.* you pass.* fewest cards win/],
  [{ reshuffles: 0 }, "Stock", /never refilled/],
  [{ reshuffles: 5 }, "Stock", /up to 5 times/],
  [{ target: 250 }, "Score", /reaches 250, the lowest/],
  [{ target: 100, scoring: "winner" }, "Score", /^The winner .* collects .* highest total/],
  [{ target: 100, wild: "J" }, "Score", /a jack is 50, any other court card 10/],
  [{ blocked: "points" }, "Stock", /fewest points win/],
  [{ blocked: "points" }, "Score", /^An 8 is 50/],
  [{ wild: "J" }, "Play", /A jack plays on anything/],
  [{ wild: "J", draw_two: "7" }, "Penalty", /A jack is no defence/],
  [{ ranks: "7 8 K A" }, "Deck", /^16 cards: 7, 8, king and ace\.$/],
  [{ ranks: "7 8", suits: "SH" }, "Deck", /^4 cards: 7 and 8 of spades and hearts\.$/],
  [{ after_draw: "any", draw_limit: null }, "Draw", /as you like\. Then play any card/],
  [{ after_draw: "any", may_keep: false }, "Draw", /pass only if none does/],
  [{ big_draw: "QS" }, "Penalty", /^The queen of spades makes the next player draw 5 cards/],
  [{ big_draw: "10", big_draw_cards: 1 }, "Penalty", /^A 10 makes the next player draw 1 card /],
  [{ same_rank: true }, "Play", /more of its rank/],
  [{ last_card_call: true }, "Call", /before the play .* draw two/],
]) {
  test(`${topic} describes ${JSON.stringify(changes)}`, () => {
    assert.match(words(changes)[topic], says);
  });
}
