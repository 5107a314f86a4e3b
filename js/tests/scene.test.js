import assert from "node:assert/strict";
import { test } from "node:test";
import { retarget, sample } from "../src/render/animation.js";
import { layOut } from "../src/render/layout/table.js";
import { sceneOf } from "../src/render/scene.js";
import { beatWith, event, RULES } from "./frames.js";

const LAYOUT = layOut({ width: 390, height: 844 }, { opponents: 2, handSize: 3 });
const RESULT = { winners: [1], hands: [["8S", "7H", "KD"], [], ["2C", "4C"]] };
const scene = (changes, attention = {}) =>
  sceneOf(beatWith(changes), LAYOUT, { ring: null, ...attention });
const cardsWhere = (sprites, wanted) => sprites.filter(wanted).map((sprite) => sprite.card);

test("cards that play lift, and the rest dim", () => {
  const lifted = scene()
    .slice(-3)
    .map((sprite, place) => sprite.y < LAYOUT.hand.places[place].y);
  assert.deepEqual(lifted, [true, true, false]);
  assert.deepEqual(
    cardsWhere(scene(), (sprite) => sprite.dim),
    ["KD"],
  );
});

test("nothing dims while others move", () => {
  assert.ok(scene({ moves: [], turn: 1 }).every((sprite) => !sprite.dim));
});

test("a covered hand lies face down, and only the pile shows its faces", () => {
  assert.deepEqual(
    cardsWhere(scene({ hand: [], moves: [] }), (sprite) => sprite.faceUp),
    ["3C", "5C", "5H"],
  );
});

test("the stock glows when it is the only move, and the top card when it is lit", () => {
  const glowing = (sprites) => sprites.filter((sprite) => sprite.glow).map((sprite) => sprite.id);
  assert.deepEqual(glowing(scene()), []);
  assert.deepEqual(glowing(scene({ moves: ["draw"] })), ["1/0/stock:0"]);
  assert.deepEqual(glowing(scene({}, { pileLit: true })), ["1/0/5H"]);
});

test("a named suit stays on the eight until a card is played on it", () => {
  const named = (pile) => scene({ pile, suit: "D" }).flatMap((sprite) => sprite.named ?? []);
  assert.deepEqual(named(["8C"]), ["D"]);
  assert.deepEqual(named(["8C", "2D"]), []);
});

test("a computer's card comes from the place that it left in its hand", () => {
  const played = scene({ counts: [3, 3, 2], lastEvent: event("play", 1, "5H") });
  const [source] = played.find((sprite) => sprite.card === "5H").from;
  assert.ok(scene().some((sprite) => sprite.id === source));
  assert.ok(!played.some((sprite) => sprite.id === source));
});

const moving = (before, after, now) =>
  sample(retarget(retarget(new Map(), before, 0, 0), after, 0, 1), now);

test("a reshuffle slides out from under the top card", () => {
  const after = scene({ pile: ["5H"], stock: 2, lastEvent: event("reshuffle", 1) });
  const drawn = moving(scene({ stock: 0 }), after, 100).map((sprite) => sprite.id);
  assert.ok(drawn.indexOf("1/0/stock:0") < drawn.indexOf("1/0/5H"));
});

test("when the screen is passed on, no card seems to be drawn", () => {
  const after = scene({ viewer: 1, hand: [], moves: [], counts: [3, 3, 2] });
  assert.ok(moving(scene(), after, 100).every((sprite) => sprite.airborne === 0));
});

test("hands are turned up at the end, unless the score sheet lays them out", () => {
  assert.deepEqual(
    cardsWhere(scene({ result: RESULT }), (sprite) => sprite.faceUp).sort(),
    RESULT.hands.flat().sort(),
  );
  assert.deepEqual(scene({ result: RESULT, rules: { ...RULES, target: 100 } }), []);
});
