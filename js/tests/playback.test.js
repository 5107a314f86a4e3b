import assert from "node:assert/strict";
import { test } from "node:test";
import { Playback } from "../src/state/playback.js";
import { beatWith, event, frameAfter, wind } from "./frames.js";

function start(t, pace) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const table = { pace, frame: beatWith().frame, shown: [] };
  table.playback = new Playback(
    table.frame,
    () => table.pace,
    (beat) => table.shown.push(beat),
  );
  table.happen = (...events) => {
    table.frame = frameAfter(table.frame, events);
    table.playback.receive(table.frame);
  };
  return table;
}

test("frames that arrive together are shown one after another", (t) => {
  const { playback, happen, shown } = start(t, 1);
  happen(event("play", 1, "2H"));
  happen(event("play", 2, "3H"));
  assert.ok(!playback.caughtUp);
  wind(t.mock.timers, 5000);
  assert.deepEqual(
    [...new Set(shown.map((beat) => beat.frame.round.pile.at(-1)))],
    ["5H", "2H", "3H"],
  );
  assert.ok(playback.caughtUp);
});

test("at instant speed only the last beat is shown, with the sound of the move", (t) => {
  const { playback, happen, shown } = start(t, 0);
  happen(event("draw", 1), event("play", 1, "2H"));
  assert.deepEqual(
    shown.map((beat) => beat.sound),
    ["play"],
  );
  assert.ok(playback.caughtUp);
});

test("switching to instant skips what is still waiting", (t) => {
  const table = start(t, 1);
  for (let turn = 0; turn < 10; turn++) table.happen(event("draw", 1));
  table.pace = 0;
  wind(t.mock.timers, 500);
  assert.ok(table.playback.caughtUp);
});

test("a burst of a thousand frames is hurried through", (t) => {
  const { playback, happen } = start(t, 1);
  for (let turn = 0; turn < 1000; turn++) happen(event("pass", 1));
  wind(t.mock.timers, 60_000);
  assert.ok(playback.caughtUp);
});

test("a new deal drops what was left of the old one", (t) => {
  const { playback, happen } = start(t, 1);
  happen(event("draw", 1), event("draw", 1));
  playback.receive({ ...beatWith({ deal: 2 }).frame, revision: 9 });
  assert.equal(playback.shown.frame.round.deal, 2);
});

test("a foreseen move sounds once when Python agrees", (t) => {
  const { playback, happen, shown } = start(t, 1);
  playback.foresee("7H");
  happen(event("play", 0, "7H"));
  playback.settle();
  wind(t.mock.timers, 2000);
  assert.equal(shown.filter((beat) => beat.sound).length, 1);
});

test("a foreseen move is taken back when Python answers with no frame", (t) => {
  const { playback, frame } = start(t, 1);
  playback.foresee("7H");
  assert.ok(!playback.caughtUp);
  playback.settle();
  assert.equal(playback.shown.frame, frame);
});
