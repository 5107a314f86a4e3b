/** On the page, the browser's Back closes whatever is open over the table before it leaves. */

/** @import { Player } from "../state/player.js" */
/** @import { Desk } from "../state/desk.js" */

/** @typedef {() => unknown} Close it may return a promise, for when Python has to answer */

/**
 * How to close each thing that is open, from the lowest to the topmost.
 * @param {Player} player
 * @param {Desk} desk
 * @returns {Close[]}
 */
export function layers(player, desk) {
  const { round, study } = desk.frame;
  const { panel, wild } = player;
  const under = panel?.name === "confirm" ? panel.back : null;
  return [
    round && study.inspector && (() => desk.show("inspector", false)),
    study.reviewing && (() => desk.show("review", false)),
    study.whatIf && (() => player.ask("back")),
    wild && (() => player.change({ wild: null })),
    under && (() => player.change({ panel: null })),
    panel && (() => player.change({ panel: under })),
  ].filter((each) => typeof each === "function");
}

/** Keeps one entry in the browser's history for each layer, and none once they have closed. */
export class BackButton {
  #layers;
  /** History moves only after a while, and nothing else may be asked of it until then. */
  #rewinding = false;
  #closing = 0;

  /**
   * @param {() => Close[]} layers
   * @param {AbortSignal} signal
   */
  constructor(layers, signal) {
    this.#layers = layers;
    addEventListener("popstate", () => this.#arrive(), { signal });
  }

  /** Call this whenever a layer may have opened or closed. */
  follow() {
    if (this.#rewinding || this.#closing > 0) return;
    const open = this.#layers().length;
    while (depth() < open) history.pushState({ longsuitLayers: depth() + 1 }, "");
    if (depth() === open) return;
    this.#rewinding = true;
    history.go(open - depth());
  }

  async #arrive() {
    const left = this.#rewinding ? [] : this.#layers().slice(depth());
    this.#rewinding = false;
    this.#closing++;
    for (const close of left.reverse()) await close();
    this.#closing--;
    this.follow();
  }
}

/** @returns {number} */
const depth = () => history.state?.longsuitLayers ?? 0;
