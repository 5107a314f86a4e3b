import assert from "node:assert/strict";
import { test } from "node:test";
import { knownCurve } from "../src/ui/review/curves.js";
import { gradeWords } from "../src/ui/review/grades.js";
import {
  axis,
  bars,
  estimate,
  percent,
  plusMinus,
  roundedSplit,
  scoreWords,
  shadeOf,
} from "../src/ui/study/figures.js";
import { deed, mentions, spoken } from "../src/ui/study/phrases.js";

test("only a certainty is shown as 0% or 100%", () => {
  const shown = [0, 0.001, 0.624, 0.999, 1].map((chance) => percent(chance));
  assert.deepEqual(shown, ["0%", "<1%", "62%", ">99%", "100%"]);
  assert.deepEqual([percent(0.0001, 1), percent(0.62, 1)], ["<0.1%", "62.0%"]);
});

test("a margin is rounded up, and sets the precision of its chance", () => {
  assert.deepEqual(
    [0, 0.0001, 0.012, 0.031].map((margin) => plusMinus(margin)),
    ["±0", "±0.1", "±1.2", "±4"],
  );
  assert.equal(estimate(0.6234, 0.01), "62.3%\u00a0±1.0");
  assert.equal(estimate(0.6234, 0.05), "62%\u00a0±5");
});

test("scores on any scale make bars that stay in their track", () => {
  assert.deepEqual(bars([3, null, -1]), [
    { start: 0.25, length: 0.75 },
    { start: 0.25, length: 0 },
    { start: 0, length: 0.25 },
  ]);
  for (const scores of [[0, 0], [null], [-5, -2], [1e308, -1e308], [1e-9]]) {
    for (const { start, length } of bars(scores))
      assert.ok(start >= 0 && start + length <= 1, `${scores}`);
  }
});

test("a bot's scores get the same places, and no more than they need", () => {
  const lined = (...scores) => scores.map((score) => scoreWords(score, scores)).join(" ");
  assert.equal(lined(0.70612, 0.037, -1e-17), "0.706 0.037 0.000");
  assert.equal(lined(1.5, -2), "1.5 −2.0");
  assert.equal(lined(1234.5, 3), "1235 3");
  assert.equal(lined(0), "0");
  assert.equal(lined(3e12), "3.0e+12");
});

test("the axis holds every interval, and is never empty", () => {
  assert.deepEqual(
    axis([
      { chance: 0.55, margin: 0.02 },
      { chance: 0.42, margin: 0.04 },
    ]),
    { low: 0.3, high: 0.6 },
  );
  assert.deepEqual(axis([{ chance: 1, margin: 0 }]), { low: 0.9, high: 1 });
  assert.deepEqual(axis([{ chance: 0, margin: 0 }]), { low: 0, high: 0.1 });
});

test("luck and play add up as shown, each within a point or so of the truth", () => {
  for (let trial = 1; trial < 2000; trial++) {
    const [start, deal, draws] = [
      (trial * 0.618) % 1,
      Math.sin(trial) / 3,
      Math.cos(trial * 7) / 2,
    ];
    const [luck, result] = [deal + draws, [0, 1, 1 / 3][trial % 3]];
    const exact = { start, deal, draws, luck, play: result - start - luck, result };
    const shown = roundedSplit(exact);
    assert.equal(shown.start + shown.luck + shown.play, shown.result);
    assert.equal(shown.deal + shown.draws, shown.luck);
    for (const name in exact) assert.ok(Math.abs(shown[name] - 100 * exact[name]) < 1.5);
  }
});

test("cards, suits and moves are found in a sentence, and nothing else is", () => {
  assert.equal(
    spoken("10♥ or 8S>H, not ♣ or 8♦→♠."),
    "10 of hearts or 8 of spades, naming hearts, not clubs or 8 of diamonds, naming spades.",
  );
  for (const plain of ["ISMCTS ran 110H <b>3Dx</b>", "A cat"])
    assert.deepEqual(mentions(plain), [plain]);
  assert.deepEqual(mentions(""), []);
});

test("keeping a card is told apart from a forced pass", () => {
  assert.deepEqual(
    [true, false].map((kept) => deed({ move: "pass", kept })),
    ["kept the card", "passed"],
  );
});

test("a loss is never given in plain points, which a match has too", () => {
  const words = gradeWords(
    { grade: "mistake", chance: 0.4, margin: 0.03, loss: 0.12, lossMargin: 0.02 },
    "match",
    "You",
  );
  assert.match(words, /the match: 40%\s±3\. That is 12\s±2 percentage points behind/);
});

test("a seat's line follows its own moves, drops at a mistake and ends at the result", () => {
  const moves = [
    { number: 1, seat: 0, chance: 0.5, margin: 0, loss: 0.25 },
    { number: 2, seat: 1, chance: 0.9, margin: 0, loss: 0 },
  ];
  const line = (split) => knownCurve({ moves, split }, 0, 4).map(({ at, chance }) => [at, chance]);
  assert.deepEqual(line(null), [
    [0, 0.75],
    [1, 0.5],
  ]);
  assert.deepEqual(line([{ result: 1 }]).at(-1), [4, 1]);
});

test("a belief is shaded by how far it is from a blind guess", () => {
  for (const even of [0.05, 0.16, 0.5]) {
    const shades = [0, even / 2, even, 1].map((chance) => shadeOf(chance, even));
    assert.deepEqual(shades, [0, 2, 3, 7]);
    assert.ok(shadeOf(1.3 * even, even) > 3);
  }
});
