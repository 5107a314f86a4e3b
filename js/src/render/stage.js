/** The felt and the cards, and the loop that runs only while something moves. */

import { h } from "../ui/dom.js";
import { isMoving, retarget, sample, wiggle } from "./animation.js";
import { paintOnto } from "./looks.js";
import { Painter } from "./painter.js";

/** @import { Tracks } from "./animation.js" */
/** @import { Looks } from "./looks.js" */
/** @import { Sprite } from "./scene.js" */
/** @import { Settings } from "../protocol/types.js" */

export class Stage {
  felt = h("canvas", { class: "ls-felt", "aria-hidden": true });
  cards = h("div", { class: "ls-cards", "aria-hidden": true });
  /** @type {Tracks} */
  #tracks = new Map();
  #looks;
  #painter;
  #paint = () => {};
  #request = 0;
  #size = "";
  #feltKey = "";
  #painted = "";

  /** @param {Looks} looks */
  constructor(looks) {
    this.#looks = looks;
    this.#painter = new Painter(this.cards, looks);
  }

  /**
   * @param {Sprite[]} scene
   * @param {{width: number, height: number}} size
   * @param {Settings} settings
   * @param {number} pace
   */
  show(scene, { width, height }, settings, pace) {
    const ratio = devicePixelRatio;
    const size = `${width} ${height} ${ratio}`;
    const resized = size !== this.#size;
    this.#size = size;
    const felt = this.#looks.felt(settings.background, width, height);
    if (resized || felt.key !== this.#feltKey) paintOnto(this.felt, felt, width * ratio);
    this.#feltKey = felt.key;

    const back = this.#looks.back(settings.card_back).key;
    const wanted = JSON.stringify([scene, size, settings.card_face, back]);
    if (wanted === this.#painted) return;
    this.#painted = wanted;
    this.#tracks = retarget(this.#tracks, scene, performance.now(), resized ? 0 : pace);
    this.#paint = () =>
      this.#painter.paint(sample(this.#tracks, performance.now()), settings, ratio);
    if (resized) this.#paint(); // or the cards would be a frame behind the felt
    this.#run();
  }

  /**
   * @param {Sprite[]} scene that is soon to be shown
   * @param {Settings} settings
   */
  prepare(scene, settings) {
    this.#painter.prepare(scene, settings, devicePixelRatio);
  }

  /** @param {string} id */
  wiggle(id) {
    this.#tracks = wiggle(this.#tracks, id, performance.now());
    this.#run();
  }

  stop() {
    cancelAnimationFrame(this.#request);
  }

  #run() {
    this.#request ||= requestAnimationFrame(() => {
      const moving = isMoving(this.#tracks, performance.now());
      this.#request = 0;
      this.#paint();
      if (moving) this.#run();
    });
  }
}
