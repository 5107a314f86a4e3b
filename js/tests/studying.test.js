import assert from "node:assert/strict";
import { test } from "node:test";
import { divide } from "../src/render/layout/split.js";
import { isLegible, spread } from "../src/render/layout/spread.js";
import { layOut } from "../src/render/layout/table.js";
import { beatsTo, isJump } from "../src/state/beats.js";
import { Following } from "../src/state/following.js";
import { disclosure, namesInPlay, showsResult, sideOf } from "../src/state/modes.js";
import { gradeWords } from "../src/ui/review/grades.js";
import { beatWith, event, frameAfter } from "./frames.js";

const at = (moves, present = false) => ({ timeline: { round: 0, at: moves, present } });
const frameWith = (round, study) => beatWith(round, study).frame;

test("the table, the timeline and the side panel tile the box", () => {
  for (const [width, height] of [
    [320, 568],
    [568, 320],
    [390, 844],
    [844, 390],
    [700, 700],
    [2560, 1440],
  ]) {
    for (const side of ["full", "brief", null]) {
      for (const dock of [true, false]) {
        const split = divide({ width, height }, { side, dock, enlarged: false });
        const boxes = [split.board, split.dock, split.side];
        assert.equal(
          boxes.reduce((area, box) => area + box.width * box.height, 0),
          width * height,
        );
        assert.ok(
          boxes.every((box) => box.left + box.width <= width && box.top + box.height <= height),
        );
        assert.ok(split.board.width >= 300 && split.board.height >= 270);
        if (side) assert.equal(split.under, width <= height);
      }
    }
  }
});

test("an open hand of any size keeps to its room", () => {
  const room = { width: 150, height: 70, cardWidth: 44 };
  for (let count = 0; count <= 40; count++) {
    const { cardWidth, places } = spread(count, room);
    assert.equal(places.length, count);
    assert.ok(
      places.every(
        ({ x, y }) => Math.abs(x) + cardWidth / 2 <= 75.01 && y + cardWidth * 0.7 <= 70.01,
      ),
    );
  }
});

test("findings wait for the animation, and an opinion stays with its own move", () => {
  const log = [1, 2, 3].map((events) => ({ events }));
  const findings = (number, about) => ({
    inspection: { log: log.slice(0, number), subject: { number } },
    opinion: { number: about },
  });
  const following = new Following();
  const state = () => [following.log.length, following.subject?.number, following.opinion?.number];
  following.update(findings(1, 1), "a", Infinity);
  following.update(findings(2, 2), "a", 1);
  following.update(findings(3, 3), "a", 1);
  assert.deepEqual(state(), [1, 1, 1]);
  following.update(findings(3, 3), "a", 2);
  assert.deepEqual(state(), [2, 2, undefined]);
  following.update(findings(3, 3), "a", Infinity);
  assert.deepEqual(state(), [3, 3, 3]);
  following.update({ inspection: null, opinion: null }, "a", 3);
  assert.deepEqual(state(), [0, undefined, undefined]);
});

test("a seek drops what was waiting to be shown, and a switch does not", () => {
  const present = frameWith({ eventCount: 5 }, at(5, true));
  const earlier = frameWith({ eventCount: 2 }, at(2));
  assert.ok(isJump(present, earlier) && isJump(earlier, present));
  assert.ok(!isJump(frameWith({ eventCount: 5 }), present));
  assert.ok(!isJump(earlier, { ...frameAfter(earlier, [event("draw", 1)]), study: present.study }));
});

test("open hands follow a step, card by card", () => {
  const last = beatWith({ hands: [["7H"], ["2H"], ["9C"]], counts: [1, 1, 1] }, { watching: true });
  const events = [event("penalty", 1), event("penalty", 1)];
  const hands = [["7H"], ["AS", "2H", "KC"], ["9C"]];
  const beats = beatsTo(last, frameAfter(last.frame, events, { hands }));
  assert.deepEqual(
    beats.map(({ frame }) => frame.round.hands[1].join(" ")),
    ["AS 2H", "AS 2H KC", "AS 2H KC"],
  );
});

test("a what-if from the first move is not dealt again", () => {
  const branch = frameWith({ deal: 2 }, { whatIf: { seat: 0, at: 0 } });
  assert.equal(beatsTo(beatWith(), branch).length, 1);
});

test("the result covers the table only at the end of the real game", () => {
  const shows = (study) => showsResult(frameWith({ result: {} }, study));
  assert.deepEqual([{}, { reviewing: true }, at(9), { whatIf: {} }].map(shows), [
    true,
    false,
    false,
    false,
  ]);
});

test("a retry shows neither the review nor the inspector", () => {
  assert.equal(
    sideOf(frameWith({}, { inspector: true, reviewing: true, whatIf: { retry: true } })),
    "what-if",
  );
});

test("the table says when a game does not count", () => {
  assert.equal(disclosure(frameWith()), "");
  for (const study of [{ inspector: true }, { hints: true }, {}]) {
    assert.match(disclosure(frameWith({}, { ...study, unrated: true })), /doesn’t count/);
  }
});

test("an aid turned on after a game that counted does not say otherwise", () => {
  const after = (study) => disclosure(frameWith({ result: {} }, study));
  assert.equal(after({ inspector: true }), "Inspector shows hidden cards");
  assert.equal(after({ hints: true }), "Hints are on");
});

test("a grade's words own up to noise, to a forced result and to a forgotten call", () => {
  const top = { grade: "best", chance: 0.5, margin: 0.03, loss: 0, lossMargin: 0.02, forfeit: 0 };
  const words = (more) => gradeWords({ ...top, ...more }, "round", "You");
  assert.match(words({}), /^No move did better, but/);
  assert.match(words({ grade: "close", loss: 0.01 }), /^Within the noise of the best move/);
  assert.match(
    words({ lossMargin: 0, byForce: "wins" }),
    /^It wins by force. No move did better\./,
  );
  assert.match(words({ forfeit: 0.2 }), /Not calling the last card cost about 20/);
});

test("a computer in the person's chair does not take their name", () => {
  const seats = [0, 1].map((chair) => ({ chair, person: false }));
  const chairs = [{ occupant: "person" }, { occupant: "computer" }];
  const frame = { ...frameWith({ seats }, { watching: true }), chairs };
  assert.deepEqual(namesInPlay(frame, ["Ada", "Bob"]), ["", "Bob"]);
});

test("on the smallest phone the timeline gives way to the inspector while a hand is in play", () => {
  const wanted = { side: "full", dock: true, playing: true, enlarged: false };
  const split = (height, changes) => divide({ width: 320, height }, { ...wanted, ...changes });
  assert.equal(split(568).dock.height, 0);
  assert.deepEqual(split(568).board, split(568, { playing: false }).board);
  for (const other of [split(700), split(568, { playing: false }), split(568, { enlarged: true })])
    assert.ok(other.dock.height >= 44);
});

test("an open hand is written out once its cards would be too small to read", () => {
  const contents = { opponents: 3, handSize: 5, phase: "play", open: true };
  const [phone, desk] = [
    { width: 320, height: 330 },
    { width: 1000, height: 800 },
  ].map((size) => layOut(size, contents).seats[0]);
  assert.deepEqual(
    [isLegible(5, phone), isLegible(18, phone), isLegible(18, desk)],
    [true, false, true],
  );
});

test("beside or above a panel, the piles stay clear of the caption", () => {
  for (const size of [
    { width: 307, height: 320 },
    { width: 320, height: 330 },
  ])
    for (let handSize = 1; handSize <= 14; handSize++) {
      const { pile, caption } = layOut(size, {
        opponents: 3,
        handSize,
        phase: "play",
        ribbon: true,
      });
      assert.ok(pile.y + 0.7 * pile.width <= caption.y + 3, `${size.width}, ${handSize} cards`);
    }
});
