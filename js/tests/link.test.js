import assert from "node:assert/strict";
import { test } from "node:test";
import { Link, reportView } from "../src/transport/link.js";
import { wind } from "./frames.js";

class FakeModel {
  traits = { frame: { revision: 7 }, names: ["Ada"], speed: "normal" };
  listeners = new Map();
  sent = [];
  dead = false;
  get = (name) => this.traits[name];
  on = (event, listener) => this.listeners.set(event, listener);
  off = (event) => this.listeners.delete(event);

  send(message) {
    if (this.dead) throw new Error("Cannot send");
    this.sent.push(message);
  }

  change(name, value) {
    this.traits[name] = value;
    this.listeners.get(`change:${name}`)();
  }

  answer(refusal = null, { id } = this.sent.at(-1)) {
    this.change("_receipt", { id, refusal });
  }
}

function connect(t, { onPage = false, frame, session = new Map() } = {}) {
  t.mock.timers.reset();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const window = new EventTarget();
  const stored = new Map();
  Object.assign(globalThis, {
    document: Object.assign(new EventTarget(), { body: { dataset: {} } }),
    addEventListener: window.addEventListener.bind(window),
    sessionStorage: { getItem: (key) => session.get(key), setItem: session.set.bind(session) },
    location: { reload: t.mock.fn() },
    localStorage: { getItem: (key) => stored.get(key), setItem: stored.set.bind(stored) },
  });
  const model = new FakeModel();
  const kernel = { connectionStatus: "connected", reconnect: t.mock.fn(), serverSettings: {} };
  model.widget_manager = { kernel };
  Object.assign(model.traits.frame, frame);
  const ending = new AbortController();
  const link = new Link(model, { onPage, onFrame() {}, onChange() {}, signal: ending.signal });
  t.mock.timers.tick(0);
  model.answer();
  const leave = () => window.dispatchEvent(new Event("pagehide"));
  return { link, model, kernel, ending, leave, wait: (time) => wind(t.mock.timers, time) };
}

test("a message names the frame that it answers, and gets its own refusal", async (t) => {
  const { link, model } = connect(t);
  const answers = [link.send("deal"), link.send("play", { move: "7H" })];
  const { id, ...message } = model.sent.at(-1);
  assert.deepEqual(message, { type: "play", revision: 7, move: "7H" });
  model.answer("For another view.", { id: "other:9" });
  model.answer("No.", { id });
  assert.deepEqual(await Promise.all(answers), [null, "No."]);
});

test("a setting shows at once, and goes back if Python refuses it", (t) => {
  const { link, model } = connect(t);
  link.set("names", "Bob", 1);
  assert.deepEqual(link.settings.names, ["Ada", "Bob"]);
  model.answer("No.");
  assert.deepEqual(link.settings.names, ["Ada"]);
});

test("a busy kernel is slow, then silent, and its connection is left alone", (t) => {
  const { link, model, kernel, wait } = connect(t);
  link.send("deal");
  const healths = [1000, 1000, 60_000].map((time) => {
    wait(time);
    return link.health;
  });
  assert.deepEqual(healths, ["answering", "slow", "silent"]);
  assert.equal(kernel.reconnect.mock.callCount(), 0);
  model.answer();
  assert.equal(link.health, "answering");
});

test("a dropped connection is picked up again", (t) => {
  const { link, kernel, wait } = connect(t);
  kernel.connectionStatus = "connecting";
  link.send("deal");
  wait(6000);
  assert.equal(kernel.reconnect.mock.callCount(), 1);
});

test("a model that cannot send is gone, and stays gone", async (t) => {
  const { link, model, wait } = connect(t);
  link.send("deal");
  model.dead = true;
  assert.match(await link.set("speed", "fast"), /not done/);
  wait(2000);
  assert.equal(link.health, "gone");
});

test("a change that Python never answered is owned up to, and a ping is not", (t) => {
  const { link, model } = connect(t);
  const skipping = (send) => {
    send();
    link.send("ping");
    model.answer();
    return link.lost;
  };
  assert.equal(
    skipping(() => link.send("ping")),
    false,
  );
  assert.equal(
    skipping(() => link.set("speed", "fast")),
    true,
  );
  assert.equal(link.settings.speed, "normal");
});

test("once the line is known to be down, a change is refused and never shown", async (t) => {
  const { link, model, kernel, wait } = connect(t);
  link.send("ping");
  wait(6000);
  link.set("names", "Bob", 0);
  assert.deepEqual([link.settings.names, link.unsaved], [["Bob"], true], "it is only busy");

  kernel.connectionStatus = "connecting";
  const sent = model.sent.length;
  assert.match(await link.set("speed", "fast"), /not done/);
  assert.deepEqual([link.settings.speed, model.sent.length], ["normal", sent]);
});

test("a page that reloads on an unanswered change tells the next page, once", (t) => {
  const session = new Map();
  const losses = ["ping", "deal", "ping", "ping"].map((type) => {
    const { link, wait, leave } = connect(t, { onPage: true, session });
    link.send(type);
    wait(2000);
    leave();
    return link.lost;
  });
  assert.deepEqual(losses, [false, false, true, false]);
});

test("the page reloads when the server no longer knows its kernel", async (t) => {
  const { link } = connect(t, { onPage: true });
  for (const [status, reloads] of [
    [200, 0],
    [404, 1],
  ]) {
    t.mock.method(globalThis, "fetch", async () => ({ status }));
    await link.reconnect();
    assert.equal(location.reload.mock.callCount(), reloads);
  }
});

test("a quiet table pings, and so does one that comes back into sight", (t) => {
  const { model, wait } = connect(t);
  wait(20_000);
  document.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual(
    model.sent.map((message) => message.type),
    ["ping", "ping", "ping"],
  );
});

test("a page says hello with the same token each time", (t) => {
  const { model, wait } = connect(t, { frame: { awaitsToken: true } });
  wait(20_000);
  assert.match(model.sent[0].token, /^[0-9a-f]{32}$/);
  assert.equal(model.sent[1].token, model.sent[0].token);
});

test("a view that has ended listens to nothing and sends nothing", (t) => {
  const { model, ending, wait } = connect(t);
  ending.abort();
  wait(60_000);
  assert.deepEqual([model.listeners.size, model.sent.length], [0, 1]);
});

test("a table is gone if its notebook has no kernel, or one that does not know it", async (t) => {
  const { link, model, kernel, wait } = connect(t);
  model.traits._id = "table";
  const knowing = (comms) => ({ ...kernel, requestCommInfo: async () => ({ content: { comms } }) });
  for (const [found, health] of [
    [knowing({ table: {} }), "silent"],
    [undefined, "silent"],
    [knowing({ other: {} }), "gone"],
    [null, "gone"],
  ]) {
    model.widget_manager.kernel = found;
    link.send("ping");
    wait(6000);
    await new Promise(setImmediate);
    assert.equal(link.health, health);
    model.answer();
  }
});

test("a view reports itself from when it is in the page until it ends", (t) => {
  const { model, ending } = connect(t);
  let resized;
  globalThis.ResizeObserver = class {
    constructor(callback) {
      resized = callback;
    }
    observe() {}
    disconnect() {}
  };
  const reports = () => model.sent.filter(({ type }) => type === "view").map(({ open }) => open);
  const el = { isConnected: false };
  reportView(model, el, ending.signal);
  resized();
  assert.deepEqual(reports(), []);
  el.isConnected = true;
  resized();
  ending.abort();
  assert.deepEqual(reports(), [true, false]);
});
