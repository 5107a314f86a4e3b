/**
 * Keeps focus inside the table once it is there. If it fell to the page when a button went away,
 * the next D D would delete a notebook cell.
 */

export class Focus {
  #root;
  /** What had the claim on focus at the last update. @type {HTMLElement | null} */
  #claimant = null;
  /** What had focus before a panel took it. @type {Element | null} */
  #opener = null;

  /**
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  constructor(root, signal) {
    this.#root = root;
    // A clicked button must not keep focus, or Enter would press it again instead of playing.
    const onMouseDown = (/** @type {MouseEvent} */ event) => {
      const target = /** @type {Element} */ (event.target);
      if (target.matches(".ls-shield")) return event.preventDefault();
      if (target.closest(".ls-panel, .ls-banner p, input, select")) return;
      if (target.closest(".ls-page") && !target.closest("button")) return;
      event.preventDefault();
      root.focus({ preventScroll: true });
    };
    root.addEventListener("mousedown", onMouseDown, { signal });
  }

  /** @returns {HTMLElement | null} */
  get #focused() {
    const { activeElement } = /** @type {Document | ShadowRoot} */ (this.#root.getRootNode());
    return this.#root.contains(activeElement) ? /** @type {HTMLElement} */ (activeElement) : null;
  }

  /**
   * Run an update of the DOM. An element that newly has `data-focus` takes the focus.
   * @param {() => void} update
   */
  across(update) {
    const before = this.#focused;
    update();
    const previous = this.#claimant;
    const claims = this.#root.querySelectorAll("[data-focus]:not([inert] *)");
    this.#claimant = /** @type {HTMLElement | null} */ (claims.item(claims.length - 1));
    if (!before) return; // a table never takes focus unasked

    const inPanel = !!this.#root.querySelector(".ls-panel");
    if (inPanel) this.#opener ??= before;
    const opener = inPanel ? null : this.#opener;
    if (!inPanel) this.#opener = null;

    const claimed = this.#claimant !== previous ? this.#claimant : null;
    const candidates = [opener, claimed, this.#focused, before, this.#claimant, this.#root];
    const usable = candidates.find((each) => each?.isConnected && !each.closest("[inert]"));
    if (usable !== this.#focused)
      /** @type {HTMLElement} */ (usable).focus({ preventScroll: true });
  }
}
