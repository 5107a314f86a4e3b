/** Moving along the timeline. Python never paces: "play" is this view asking for each next move. */

import { PACES } from "./playback.js";

/** @import { Link } from "../transport/link.js" */
/** @import { Playback } from "./playback.js" */

// Pauses between moves, at normal speed.
const GLANCE_MS = 350;
const READING_MS = 1500;
const ROUND_END_MS = 3000;
// Jupyter drops messages that come too fast.
const SHORTEST_MS = 50;
// Python stops a seek at the end of the round.
const PAST_THE_END = 9999;

export class Stepper {
  playing = false;
  sending = false;
  #link;
  #playback;
  #onChange;
  /** Where the person has asked to be, until Python is there. @type {{round: number, at: number} | null} */
  #sought = null;
  /** @type {(() => Promise<string | null>) | null} */
  #next = null;
  #timer = 0;

  /**
   * @param {Link} link
   * @param {Playback} playback
   * @param {(refusal?: string) => void} onChange
   */
  constructor(link, playback, onChange) {
    this.#link = link;
    this.#playback = playback;
    this.#onChange = onChange;
  }

  /** It runs ahead of Python, so that the scrubber stays under the finger. */
  get timeline() {
    const { timeline } = this.#link.frame.study;
    if (!timeline || this.#sought?.round !== timeline.round) return timeline;
    return { ...timeline, at: Math.min(this.#sought.at, timeline.length) };
  }

  /**
   * @param {number} at
   * @param {number} [round]
   */
  seek(at, round = this.timeline?.round) {
    if (round === undefined) return;
    this.#halt();
    this.#sought = { round, at };
    this.#send(() => this.#link.send("seek", { round, at }));
  }

  back() {
    const { timeline } = this;
    if (timeline?.at) this.seek(timeline.at - 1);
    else if (timeline?.round) this.seek(PAST_THE_END, timeline.round - 1);
  }

  toEnd() {
    this.seek(PAST_THE_END);
  }

  toPresent() {
    if (this.timeline) this.seek(PAST_THE_END, this.timeline.rounds - 1);
  }

  step() {
    const { timeline } = this;
    if (!timeline) return;
    this.#halt();
    // Someone in a hurry does not want to see each card fly.
    const hurried = this.sending || !this.#playback.caughtUp;
    if (hurried && timeline.at < timeline.length) this.seek(timeline.at + 1);
    else if (this.mayStep) this.#askForStep();
    else this.#onChange();
  }

  get mayStep() {
    const { study, round } = this.#link.frame;
    // A step from here would deal the next round, and so end the review.
    if (study.reviewing && study.timeline?.present) return false;
    return !!study.timeline?.canStep && !round?.thinking && !round?.fault;
  }

  toggle() {
    if (this.playing) return this.pause();
    if (!this.mayPlay) return;
    if (!this.mayStep) this.seek(0);
    this.playing = true;
    if (this.sending) this.#onChange();
    else this.#askForStep();
  }

  /** At the very end, play starts the round again. */
  get mayPlay() {
    const { frame } = this.#link;
    return this.mayStep || (!!frame.round?.result && !!this.timeline?.length);
  }

  pause() {
    this.#halt();
    this.#onChange();
  }

  /** While playing, ask for the next move once the last has been seen. */
  follow() {
    if (!this.playing || this.sending) return;
    const { study, round } = this.#link.frame;
    const ended = !this.mayStep && !(round?.thinking && study.watching);
    if (ended || this.#link.health === "gone") return this.#halt();
    if (this.#timer || !this.mayStep || !this.#playback.caughtUp) return;
    const reading = study.inspector || study.reviewing ? READING_MS : GLANCE_MS;
    const dwell = (round?.result ? ROUND_END_MS : reading) * PACES[this.#link.settings.speed];
    this.#timer = setTimeout(
      () => {
        this.#timer = 0;
        if (this.mayStep) this.#askForStep();
      },
      Math.max(dwell, SHORTEST_MS),
    );
  }

  #halt() {
    this.playing = false;
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  #askForStep() {
    this.#send(() => this.#link.send("step"));
  }

  /**
   * One request is in flight at a time, and only the latest waits its turn.
   * @param {() => Promise<string | null>} request
   */
  async #send(request) {
    this.#next = request;
    if (this.sending) return this.#onChange();
    this.sending = true;
    this.#onChange();
    let refusal = null;
    while (this.#next) {
      const answered = this.#next();
      this.#next = null;
      refusal = await answered;
    }
    this.sending = false;
    this.#sought = null;
    if (refusal) this.#halt();
    this.#onChange(refusal ?? undefined);
  }
}
