import assert from "node:assert/strict";
import { test } from "node:test";
import { AVATARS } from "../src/art/avatars.js";
import { BACKS } from "../src/art/backs.js";
import { FACES } from "../src/art/faces.js";
import { FELTS } from "../src/art/felts.js";
import { coverCrop } from "../src/art/picture.js";
import { pipLayout } from "../src/art/pips.js";
import { suitColour } from "../src/art/suits.js";

const NUMBERS = [2, 3, 4, 5, 6, 7, 8, 9, 10];

const places = (pips) => new Set(pips.map(({ column, row }) => `${column} ${row}`));

test("the art loads without a browser, and each list starts with its default", () => {
  const firsts = [FACES, BACKS, FELTS, AVATARS].map((names) => names[0]);
  assert.deepEqual(firsts, ["classic", "crimson", "green", "cat"]);
});

test("a card has as many pips as its rank, each in its own place", () => {
  for (const rank of NUMBERS) {
    assert.equal(pipLayout(String(rank)).length, rank);
    assert.equal(places(pipLayout(String(rank))).size, rank);
  }
});

test("only the seven's layout changes when the card is turned round", () => {
  const lopsided = NUMBERS.filter((rank) => {
    const pips = pipLayout(String(rank));
    return !pips.every(({ column, row }) => places(pips).has(`${-column} ${-row}`));
  });
  assert.deepEqual(lopsided, [7]);
});

test("only the four-colour face gives each suit its own ink", () => {
  const inks = (face) => new Set([..."SHCD"].map((suit) => suitColour(suit, face))).size;
  assert.deepEqual(FACES.map(inks), [2, 2, 4]);
});

test("a picture is cropped about its centre and never stretched", () => {
  const wide = coverCrop({ width: 400, height: 100 }, 50, 50);
  assert.deepEqual(wide, { x: 150, y: 0, width: 100, height: 100 });
  const tall = coverCrop({ width: 10, height: 100 }, 200, 400);
  assert.deepEqual(tall, { x: 0, y: 40, width: 10, height: 20 });
});
