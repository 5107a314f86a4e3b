import assert from "node:assert/strict";
import { test } from "node:test";
import { beatsTo, foresee } from "../src/state/beats.js";
import { isCurtained } from "../src/ui/overlay/curtain.js";
import { beatWith, event, frameAfter, RULES } from "./frames.js";

const rounds = (beats) => beats.map((beat) => beat.frame.round);
const cardsIn = ({ counts, pile, stock }) => counts.reduce((a, b) => a + b) + pile.length + stock;

test("a deal goes card by card from the dealer's left, and loses none", () => {
  const { frame } = beatWith({ pile: ["5H"] });
  const beats = beatsTo({ frame: { ...frame, round: null } }, frame);
  assert.deepEqual(
    rounds(beats.slice(0, 4)).map((round) => round.counts.join("")),
    ["000", "100", "110", "111"],
  );
  assert.deepEqual(new Set(rounds(beats).map(cardsIn)), new Set([cardsIn(frame.round)]));
  assert.ok(rounds(beats.slice(0, -1)).every((round) => round.moves.length === 0));
  assert.equal(beats.at(-1).frame, frame);
});

test("on a shared screen a hand is covered with its move, but a drawn card is shown first", () => {
  const seats = [0, 1, 2].map((chair) => ({ chair, name: "", person: chair < 2 }));
  const last = beatWith({ seats });
  const hands = (beats) => rounds(beats).map((round) => round.hand.length);
  assert.deepEqual(hands(["7H", "pass", "draw"].map((move) => foresee(last, move))), [0, 0, 3]);
  assert.deepEqual(hands([foresee(beatWith(), "7H")]), [2]);

  const played = frameAfter(last.frame, [event("play", 0, "7H")], { hand: [], turn: 1 });
  const beats = beatsTo(last, played);
  assert.deepEqual(hands(beats), [0, 0]);
  assert.ok(!rounds(beats).some(isCurtained), "nobody is asked to pass it to themselves");
});

test("a computer thinks, and then each of its events has a beat", () => {
  const last = beatWith({ turn: 1, moves: [] });
  const events = [event("draw", 1), event("draw", 1), event("play", 1, "9H", { clockwise: false })];
  const beats = beatsTo(last, frameAfter(last.frame, events, { counts: [3, 5, 2] }));
  assert.deepEqual(
    rounds(beats).map((round) => round.counts[1]),
    [4, 5, 6, 5, 5],
  );
  assert.equal(beats[2].run, 2);
  assert.ok(beats.at(-1).reversed);
});

test("a penalty counts down what is owed, through a reshuffle", () => {
  const last = beatWith({ owed: 2, stock: 1 });
  const events = [event("penalty", 0, "AS"), event("reshuffle", 0), event("penalty", 0, "3C")];
  const shown = rounds(beatsTo(last, frameAfter(last.frame, events))).slice(0, 3);
  assert.deepEqual(
    shown.map(({ owed, stock }) => `${owed} owed of ${stock}`),
    ["1 owed of 0", "1 owed of 2", "0 owed of 1"],
  );
  assert.deepEqual(shown[2].hand, ["AS", "8S", "7H", "3C", "KD"]);
});

test("after a missed frame, or in a resumed round, the table jumps to the position", () => {
  const last = beatWith();
  for (const changes of [{ eventCount: 5 }, { deal: 2 }]) {
    const frame = frameAfter(last.frame, [event("draw", 1)], changes);
    assert.deepEqual(beatsTo(last, frame), [{ frame, hold: 0 }]);
  }
});

test("the last beat of a round sounds a win only for a person", () => {
  const last = beatWith();
  const ending = (seat) =>
    frameAfter(last.frame, [event("play", seat, "7H")], { result: { winners: [seat] } });
  assert.equal(beatsTo(last, ending(0)).at(-1).sound, "win");
  assert.equal(beatsTo(last, ending(1)).at(-1).sound, "lose");
});

test("a foreseen eight is on the pile with its suit, and no second move is offered", () => {
  const { pile, suit, hand, moves } = foresee(beatWith(), "8S>D").frame.round;
  assert.deepEqual([pile.at(-1), suit, hand, moves], ["8S", "D", ["7H", "KD"], []]);
});

test("a drawn ace goes where the deck has it", () => {
  const drawn = (ranks) => {
    const last = beatWith({ rules: { ...RULES, ranks }, hand: ["7H", "KH", "9C"] });
    return beatsTo(last, frameAfter(last.frame, [event("draw", 0, "AH")]))[0].frame.round.hand;
  };
  assert.deepEqual(drawn(RULES.ranks), ["AH", "7H", "KH", "9C"]);
  assert.deepEqual(drawn("7 8 9 10 J Q K A"), ["7H", "KH", "AH", "9C"]);
});

test("once another seat has moved, the viewer is no longer adding to a penalty", () => {
  const last = beatWith({ phase: "following", owed: 2 });
  const frame = frameAfter(last.frame, [event("play", 1, "2C", { owed: 4 })]);
  const { owed, phase } = beatsTo(last, frame).at(-2).frame.round;
  assert.deepEqual([owed, phase], [4, null]);
});
