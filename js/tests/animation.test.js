import assert from "node:assert/strict";
import { test } from "node:test";
import { isMoving, retarget, sample, wiggle } from "../src/render/animation.js";

const STILL = { y: 0, z: 0, width: 50, angle: 0, faceUp: 0, dim: 0, glow: 0, badge: 0, from: [] };
const sprite = (id, x, changes) => ({ ...STILL, id, x, ...changes });
const START = retarget(new Map(), [sprite("a", 0)], 0, 1);
const xAt = (tracks, now) => sample(tracks, now).at(-1).x;

test("a card moves steadily to its new place and then rests", () => {
  const tracks = retarget(START, [sprite("a", 300)], 0, 1);
  const path = [0, 100, 200, 300, 1000].map((now) => xAt(tracks, now));
  assert.deepEqual([path[0], path[4]], [0, 300]);
  assert.ok(path.slice(1).every((x, step) => x > path[step]));
  assert.deepEqual(
    [isMoving(START, 0), isMoving(tracks, 100), isMoving(tracks, 1000)],
    [false, true, false],
  );
});

test("a card that is sent elsewhere in flight does not jump", () => {
  const flying = retarget(START, [sprite("a", 300)], 0, 1);
  assert.equal(xAt(retarget(flying, [sprite("a", -300)], 100, 1), 100), xAt(flying, 100));
});

test("the same scene again does not restart a flight", () => {
  const flying = retarget(START, [sprite("a", 300)], 0, 1);
  assert.equal(xAt(retarget(flying, [sprite("a", 300)], 100, 1), 200), xAt(flying, 200));
});

test("a new card starts face down at the first of its sources that was there", () => {
  const scene = [sprite("b", 300, { from: ["gone", "a"], faceUp: 1 })];
  const [{ x, faceUp }] = sample(retarget(START, scene, 0, 1), 0);
  assert.deepEqual([x, faceUp], [0, 0]);
});

test("at pace 0 even a card in flight is in place at once", () => {
  const flying = retarget(START, [sprite("a", 300)], 0, 1);
  const landed = retarget(flying, [sprite("a", 300)], 10, 0);
  assert.deepEqual([xAt(landed, 10), isMoving(landed, 10)], [300, false]);
});

test("a wiggle swings both ways and ends where it began", () => {
  const tracks = wiggle(START, "a", 0);
  assert.deepEqual(
    [35, 105, 1000].map((now) => Math.sign(xAt(tracks, now))),
    [1, -1, 0],
  );
});
