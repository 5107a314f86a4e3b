/** Python is always ahead of the animation. This holds its findings back until the cards catch up. */

/** @import { Analysis, Inspection, Subject } from "../protocol/types.js" */

export class Following {
  /** @type {Inspection["log"]} */
  log = [];
  /** @type {Subject | null} */
  subject = null;
  /** @type {Analysis | null} */
  opinion = null;
  #round = "";
  /** Those that have come since the screen last caught up. @type {Map<number, Subject>} */
  #subjects = new Map();

  /**
   * @param {{inspection: Inspection | null, opinion: Analysis | null}} latest
   * @param {string} round differs from one round to another
   * @param {number} eventsShown Infinity if the screen has caught up
   */
  update({ inspection, opinion }, round, eventsShown) {
    if (round !== this.#round || !inspection) this.opinion = null;
    if (round !== this.#round || !inspection || eventsShown === Infinity) this.#subjects.clear();
    this.#round = round;
    if (inspection?.subject) this.#subjects.set(inspection.subject.number, inspection.subject);

    this.log = inspection?.log.filter(({ events }) => events <= eventsShown) ?? [];
    const seen = [...this.#subjects.values()].filter(({ number }) => number <= this.log.length);
    this.subject = seen.at(-1) ?? null;
    const number = this.subject?.number;
    this.opinion = [opinion, this.opinion].find((each) => each?.number === number) ?? null;
  }
}
