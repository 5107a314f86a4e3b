import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as soon } from "node:timers/promises";
import { Playback } from "../src/state/playback.js";
import { Player } from "../src/state/player.js";
import { beatWith, event, frameAfter, RULES, wind } from "./frames.js";

const rules = { ...RULES, same_rank: true, last_card_call: true };

/** A person with three sevens and a king, and a Python that answers when it is told to. */
function sit(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const hand = ["7S", "7H", "7C", "KD"];
  let { frame } = beatWith({ rules, hand, counts: [4, 4, 4], moves: ["7H"], mayCall: true });
  const [sent, receipts] = [[], []];
  const link = {
    send(_, { move, called }) {
      sent.push(called ? `${move} called` : move);
      return new Promise((resolve) => receipts.push(resolve));
    },
  };
  const render = () => player.follow();
  const playback = new Playback(frame, () => 1, render);
  const player = new Player(link, playback, { render, refuse() {} });
  render();
  async function answer(events, changes) {
    frame = frameAfter(frame, events, changes);
    playback.receive(frame);
    await soon();
    receipts.shift()?.(null);
    await soon();
  }
  return { player, sent, answer };
}

const following = (...cards) => ({ phase: "following", moves: [...cards, "pass"] });

test("taps made before Python has answered all count, and so does the call before them", async (t) => {
  const { player, sent, answer } = sit(t);
  player.callLastCard();
  for (const card of ["7H", "KD", "7C", "7S"]) player.tapCard(card);
  assert.deepEqual(sent, ["7H called"]);
  await answer([event("play", 0, "7H")], following("7S", "7C"));
  assert.equal(player.round.pile.at(-1), "7C");
  await answer([event("play", 0, "7C")], following("7S"));
  assert.deepEqual(sent, ["7H called", "7C called", "7S called"]);
});

test("neither an early tap nor a call is carried into the next turn", async (t) => {
  const { player, sent, answer } = sit(t);
  player.callLastCard();
  player.tapCard("7H");
  player.tapCard("KD");
  await answer([event("play", 0, "7H"), event("play", 1, "KH")], { moves: ["KD"] });
  wind(t.mock.timers, 5000);
  await soon();
  player.tapCard("KD");
  assert.deepEqual(sent, ["7H called", "KD"]);
});

test("a forfeit brings its cards one by one", async (t) => {
  const { player, answer } = sit(t);
  player.tapCard("7H");
  const events = [event("play", 0, "7H"), event("forfeit", 0, "2S"), event("forfeit", 0, "3S")];
  await answer(events, { moves: [], phase: null, turn: 1 });
  wind(t.mock.timers, 500);
  assert.deepEqual([player.round.hand, player.round.stock], [["2S", "7S", "7C", "KD"], 19]);
  wind(t.mock.timers, 5000);
  assert.equal(player.forfeited, 2);
});
