/**
 * A double tap or a held key never does two things.
 *
 * For half a second after a button is pressed, or the controls change, a repeat of the last press
 * is ignored: the same key, or a tap on the same spot. Any other press acts at once.
 */

import { h, isTyping, pixels } from "./dom.js";

const GUARD_MS = 500;
// Findings keep arriving in the side panel's page, and must not hold up play.
const CONTROLS = "button:not([inert] *, .ls-page *)";

export class SecondPress {
  /** It shows while the guard is up, and lies over the last tap so as to take the next. */
  shield = h("div", {
    class: "ls-shield",
    hidden: true,
    // Without a handler, a phone would move the tap to a button nearby.
    onclick: () => {},
  });
  #root;
  /** @type {string | null} */
  #key = null;
  #controls = "";
  #timer = 0;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.#root = root;
    root.addEventListener("click", (event) => this.#onClick(event), { capture: true, signal });
    root.addEventListener("keydown", (event) => this.#onKey(event), { capture: true, signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Call this after each update of the controls. */
  follow() {
    const buttons = this.#root.querySelectorAll(CONTROLS);
    const controls = Array.from(buttons, (each) => each.ariaLabel ?? each.textContent).join();
    if (controls !== this.#controls) this.#raise();
    this.#controls = controls;
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const target = /** @type {Element} */ (event.target);
    if (target === this.shield) return;
    // The timeline's buttons are made for pressing again and again.
    const repeats = target.closest(".ls-dock");
    // A click with no count comes from a key, which has been noted.
    if (event.detail > 0) this.#note(null, repeats ? undefined : event);
    if (!repeats && target.closest("button:not([aria-disabled=true])")) this.#raise();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === this.#key && (event.repeat || !this.shield.hidden)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else this.#note(isCommand(event) ? event.key : null);
  }

  /**
   * @param {string | null} key
   * @param {MouseEvent} [tap]
   */
  #note(key, tap) {
    this.#key = key;
    const { left, top } = this.#root.getBoundingClientRect();
    const spot = tap ? pixels({ left: tap.clientX - left, top: tap.clientY - top }) : "";
    this.shield.style.cssText = spot;
    this.shield.hidden = true;
  }

  #raise() {
    this.shield.hidden = false;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.shield.hidden = true;
    }, GUARD_MS);
  }
}

/**
 * Keys that type, or move along a hand or the timeline, are meant to repeat.
 * @param {KeyboardEvent} event
 */
function isCommand(event) {
  const { key } = event;
  if (key === "Enter" || key === "Escape") return true;
  return key.length === 1 && !",.".includes(key) && !isTyping(event);
}
