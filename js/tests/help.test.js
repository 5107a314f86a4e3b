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
  [{ target: 250 }, "Score", /reaches 250/],
]) {
  test(`${topic} describes ${JSON.stringify(changes)}`, () => {
    assert.match(words(changes)[topic], says);
  });
}
