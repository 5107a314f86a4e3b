import assert from "node:assert/strict";
import { test } from "node:test";
import { ASPECT } from "../src/render/layout/fan.js";
import { divide } from "../src/render/layout/split.js";
import { layOut } from "../src/render/layout/table.js";
import { chairsOnShow } from "../src/ui/overlay/chairs.js";

const WIDTHS = [320, 360, 390, 480, 540, 568, 600, 667, 768, 844, 1024, 1100, 1440, 1920, 2560];
const HEIGHTS = [320, 360, 390, 430, 470, 568, 640, 720, 844, 1024, 1440];
const SIZES = WIDTHS.flatMap((width) => HEIGHTS.map((height) => ({ width, height }))).filter(
  ({ width, height }) => Math.max(width, height) >= 568,
);

const OPPONENTS = [1, 2, 3, 4, 5];

function* layouts() {
  for (const size of SIZES)
    for (const opponents of OPPONENTS)
      for (const largeIndex of [false, true])
        for (let handSize = 1; handSize <= 50; handSize++) {
          const contents = { opponents, handSize, largeIndex, phase: "play" };
          yield [layOut(size, contents), JSON.stringify({ ...size, ...contents })];
        }
}

const card = (name, { x, y }, width) => ({
  name,
  left: x - width / 2,
  right: x + width / 2,
  top: y - (width * ASPECT) / 2,
  bottom: y + (width * ASPECT) / 2,
});

const seatBoxes = (seats, below) =>
  seats.map((seat, place) => ({
    name: `seat ${place}`,
    left: seat.x - seat.width / 2,
    right: seat.x + seat.width / 2,
    top: seat.y,
    bottom: seat.y + seat.plateHeight + below(seat),
  }));

function boxesOf({ seats, stock, pile, hand, caption, width, height, shape }) {
  const cards = hand.places.map((place) => card("", place, hand.cardWidth));
  const bottom = Math.max(...cards.map((each) => each.bottom));
  return [
    ...seatBoxes(seats, (seat) => seat.cardWidth),
    card("stock", stock, stock.width),
    card("pile", pile, pile.width),
    { name: "caption", left: 0, right: width, top: caption.y, bottom: caption.y + caption.height },
    {
      name: "hand",
      left: Math.min(...cards.map((each) => each.left)),
      right: Math.max(...cards.map((each) => each.right)),
      top: Math.min(...cards.map((each) => each.top)) - hand.lift,
      // On a phone held sideways, the hand runs off the bottom edge on purpose.
      bottom: shape === "landscape" ? Math.min(bottom, height) : bottom,
    },
  ];
}

const overlap = (a, b) =>
  Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 1;

function assertApart(cases, boxesIn) {
  const faults = new Map();
  for (const [layout, which] of cases) {
    const boxes = boxesIn(layout);
    const note = (what) => {
      const key = `${what} at ${layout.width}x${layout.height}`;
      if (!faults.has(key)) faults.set(key, which);
    };
    for (const [place, box] of boxes.entries()) {
      const margins = [box.left, box.top, layout.width - box.right, layout.height - box.bottom];
      if (!(Math.min(...margins) > -1)) note(`${box.name} is off the table`);
      for (const other of boxes.slice(0, place)) {
        if (overlap(box, other)) note(`${box.name} overlaps ${other.name}`);
      }
    }
  }
  assert.deepEqual(
    [...faults].map((fault) => fault.join(": ")),
    [],
  );
}

function* tables(contents, sizes = SIZES, counts = OPPONENTS) {
  for (const size of sizes)
    for (const opponents of counts)
      yield [layOut(size, { opponents, ...contents }), `${opponents} opponents`];
}

const openSeats = ({ seats }) => seatBoxes(seats, (seat) => seat.openHeight + 4);

test("nothing overlaps or leaves the table", () => assertApart(layouts(), boxesOf));

test("open hands keep clear of each other and of the piles, also beside the inspector", () => {
  const inspecting = { side: "full", dock: true };
  const boards = SIZES.map((size) => divide(size, inspecting).board);
  assertApart(
    tables({ handSize: 5, phase: "play", open: true, ribbon: true }, [...SIZES, ...boards]),
    (layout) => [
      ...openSeats(layout),
      ...boxesOf(layout).filter(({ name }) => /stock|pile/.test(name)),
    ],
  );
});

test("five and six hands that are turned up leave room for the result", () => {
  const ended = [...tables({ handSize: 4, phase: "result" }, SIZES, [4, 5])];
  assertApart(ended, openSeats);
  for (const [{ result, unit, shape, compact, width, height }] of ended) {
    const wanted = (shape === "landscape" ? 160 : 190) * unit;
    assert.ok(compact || result.bottom - result.top > wanted, `${width}x${height}`);
  }
});

test("the lobby leaves room under each plate for its button", () =>
  assertApart(tables({ handSize: 0, phase: "lobby" }), ({ seats }) => seatBoxes(seats, () => 44)));

test("seats go clockwise from the viewer's left", () => {
  for (const [{ seats, width, height }, which] of tables({ handSize: 5, phase: "play" })) {
    const angles = seats.map(({ x, y }) => Math.atan2(x - width / 2, height - y));
    assert.deepEqual(
      angles,
      angles.toSorted((a, b) => a - b),
      `${which} at ${width}x${height}`,
    );
  }
});

test("the lobby shows four places, or the players and one more, as far as the deck allows", () => {
  const shown = (taken, mostPlayers = 6) => {
    const chairs = [...taken].map((mark) => ({ occupant: mark === "-" ? "empty" : "computer" }));
    return chairsOnShow({ chairs, mostPlayers }).join("");
  };
  assert.deepEqual(
    ["xx----", "x-x---", "xxxx--", "x----x", "xx-x-x", "xxxxxx"].map((taken) => shown(taken)),
    ["0123", "0123", "01234", "0125", "01235", "012345"],
  );
  assert.deepEqual([shown("x-x---", 2), shown("xx----", 3)], ["02", "012"]);
});

test("every card shows enough of itself to be read and tapped", () => {
  for (const [{ hand, height }, which] of layouts()) {
    const hidden = hand.places.filter(({ y, showsWidth, showsHeight }) => {
      const onTable = height - (y - (hand.cardWidth * ASPECT) / 2);
      return showsWidth < 20 || Math.min(showsHeight, onTable) < 0.5 * hand.cardWidth;
    });
    assert.equal(hidden.length, 0, which);
  }
});

test("the piles stay put while an ordinary hand grows", () => {
  for (const size of [
    { width: 390, height: 844 },
    { width: 844, height: 390 },
    { width: 1440, height: 900 },
  ]) {
    const pileWith = (handSize) => layOut(size, { opponents: 2, handSize }).pile;
    assert.deepEqual(pileWith(8), pileWith(1));
  }
});

test("the result has room between the hands, also on the lowest phone", () => {
  for (const size of SIZES) {
    const { result, seats, hand, unit, shape } = layOut(size, {
      opponents: 3,
      handSize: 4,
      phase: "result",
    });
    const { y, plateHeight, cardWidth } = seats[1];
    const which = JSON.stringify(size);
    assert.ok(result.top > y + plateHeight + cardWidth * ASPECT, which);
    assert.ok(result.bottom <= card("", hand.places[0], hand.cardWidth).top, which);
    assert.ok(result.bottom - result.top > (shape === "landscape" ? 160 : 190) * unit, which);
  }
});

test("a phone held sideways, and a low notebook cell, get the sideways layout", () => {
  const shapeAt = (width, height) => layOut({ width, height }, { opponents: 2, handSize: 5 }).shape;
  assert.deepEqual(
    [shapeAt(390, 844), shapeAt(844, 390), shapeAt(500, 320), shapeAt(1440, 900)],
    ["portrait", "landscape", "landscape", "desktop"],
  );
});
