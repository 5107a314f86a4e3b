import assert from "node:assert/strict";
import { test } from "node:test";
import { Stepper } from "../src/state/stepper.js";
import { beatWith } from "./frames.js";

function watch(t, speed = "normal") {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const timeline = { round: 0, rounds: 1, at: 2, length: 9, present: false, canStep: true };
  const { frame } = beatWith({}, { watching: true, timeline });
  const [sent, waiting] = [[], []];
  const send = (type, { at } = {}) => {
    sent.push(at ?? type);
    return new Promise((resolve) => waiting.push(resolve));
  };
  const playback = { caughtUp: true };
  const stepper = new Stepper({ frame, send, settings: { speed } }, playback, () =>
    stepper.follow(),
  );
  const answer = async (refusal = null) => {
    waiting.shift()?.(refusal);
    await new Promise(setImmediate);
  };
  return {
    stepper,
    playback,
    frame,
    timeline,
    sent,
    answer,
    wait: (time) => t.mock.timers.tick(time),
  };
}

test("scrubbing keeps one seek in flight, and sends the latest next", async (t) => {
  const { stepper, sent, answer } = watch(t);
  for (const at of [3, 4, 5, 6]) stepper.seek(at);
  assert.deepEqual([sent, stepper.timeline.at], [[3], 6]);
  await answer();
  await answer();
  assert.deepEqual(sent, [3, 6]);
});

test("at the end of the game, play starts from the beginning", async (t) => {
  const { stepper, frame, timeline, sent, answer, wait } = watch(t);
  frame.round.result = {};
  timeline.canStep = false;
  stepper.toggle();
  timeline.canStep = true;
  await answer();
  wait(5000);
  assert.deepEqual(sent, [0, "step"]);
});

test("quick steps all count", async (t) => {
  const { stepper, playback, sent, answer } = watch(t);
  playback.caughtUp = false;
  for (let press = 0; press < 3; press++) stepper.step();
  await answer();
  assert.equal(sent.at(-1), 5);
});

test("play waits for the animation, and then for the reader", async (t) => {
  const { stepper, playback, sent, answer, wait } = watch(t);
  stepper.toggle();
  playback.caughtUp = false;
  await answer();
  wait(60_000);
  playback.caughtUp = true;
  stepper.follow();
  assert.deepEqual(sent, ["step"]);
  wait(2000);
  assert.deepEqual(sent, ["step", "step"]);
});

test("instant play stays far below Jupyter's limit on messages", async (t) => {
  const { stepper, sent, answer, wait } = watch(t, "instant");
  stepper.toggle();
  for (let time = 0; time < 1000; time += 5) {
    await answer();
    wait(5);
  }
  assert.ok(sent.length > 5 && sent.length < 50);
});

test("play outlasts a thinking bot, and asks it only once", async (t) => {
  const { stepper, frame, timeline, sent, answer, wait } = watch(t);
  stepper.toggle();
  frame.round.thinking = true;
  timeline.canStep = false;
  await answer();
  wait(60_000);
  assert.deepEqual([stepper.playing, sent], [true, ["step"]]);
});

for (const [cause, happen] of Object.entries({
  "the end": ({ timeline }) => Object.assign(timeline, { canStep: false }),
  "a fault": ({ frame }) => Object.assign(frame.round, { fault: "raised" }),
  "a refusal": ({ answer }) => answer("No."),
  "a seek": ({ stepper }) => stepper.seek(0),
})) {
  test(`play stops at ${cause}`, async (t) => {
    const table = watch(t);
    table.stepper.toggle();
    happen(table);
    await table.answer();
    table.wait(60_000);
    assert.ok(!table.stepper.playing);
    assert.equal(table.sent.filter((each) => each === "step").length, 1);
  });
}
