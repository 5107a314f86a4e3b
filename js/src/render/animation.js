/** Animation is the difference between two scenes. Pure: the caller brings the clock. */

/** @import { Pose, Sprite } from "./scene.js" */

/**
 * @typedef {object} Track
 * @property {Sprite} from
 * @property {Sprite} to
 * @property {number} start
 * @property {number} duration
 * @property {number} [wiggleStart]
 *
 * @typedef {Map<string, Track>} Tracks
 * @typedef {Sprite & {restWidth: number, airborne: number}} Drawn
 */

/** @type {(keyof Pose)[]} */
export const MOVING = ["x", "y", "width", "angle", "faceUp", "dim", "glow", "badge"];
const NUDGE_MS = 190;
const FLIGHT_MS = 430;
const WIGGLE_MS = 420;

/**
 * Sends each sprite from wherever it is now to where the new scene wants it.
 * @param {Tracks} tracks
 * @param {Sprite[]} scene
 * @param {number} now
 * @param {number} pace 0 puts everything in place at once
 * @returns {Tracks}
 */
export function retarget(tracks, scene, now, pace) {
  return new Map(scene.map((to) => [to.id, trackTo(tracks, to, now, pace)]));
}

/**
 * @param {Tracks} tracks
 * @param {Sprite} to
 * @param {number} now
 * @param {number} pace
 * @returns {Track}
 */
function trackTo(tracks, to, now, pace) {
  const own = tracks.get(to.id);
  if (own && pace > 0 && MOVING.every((key) => own.to[key] === to[key])) return { ...own, to };
  const source = own ?? to.from.map((id) => tracks.get(id)).find(Boolean);
  if (!source || pace === 0) return { ...own, from: to, to, start: now, duration: 0 };

  const current = drawnAt(source, now);
  const from = own ? current : { ...current, faceUp: 0, dim: 0, glow: 0, badge: 0 };
  const duration = pace * (isFlight(from, to) || from.faceUp !== to.faceUp ? FLIGHT_MS : NUDGE_MS);
  return { ...own, from, to, start: now + (own ? 0 : pace * (to.delay ?? 0)), duration };
}

/**
 * @param {Tracks} tracks
 * @param {string} id
 * @param {number} now
 * @returns {Tracks}
 */
export function wiggle(tracks, id, now) {
  const track = tracks.get(id);
  return track ? new Map(tracks).set(id, { ...track, wiggleStart: now }) : tracks;
}

/**
 * @param {Tracks} tracks
 * @param {number} now
 * @returns {Drawn[]} bottom card first
 */
export function sample(tracks, now) {
  return Array.from(tracks.values(), (track) => drawnAt(track, now)).sort((a, b) => a.z - b.z);
}

/**
 * @param {Tracks} tracks
 * @param {number} now
 */
export function isMoving(tracks, now) {
  return [...tracks.values()].some(
    ({ start, duration, wiggleStart = -Infinity }) =>
      now < start + duration || now < wiggleStart + WIGGLE_MS,
  );
}

/**
 * @param {Track} track
 * @param {number} now
 * @returns {Drawn}
 */
function drawnAt({ from, to, start, duration, wiggleStart = -Infinity }, now) {
  const drawn = { ...to, restWidth: to.width, airborne: 0 };
  if (now < start + duration) {
    const time = duration > 0 ? Math.max(0, now - start) / duration : 1;
    const eased = 1 - (1 - time) ** 3;
    for (const key of MOVING) drawn[key] = from[key] + (to[key] - from[key]) * eased;
    if (isFlight(from, to)) {
      drawn.airborne = Math.sin(Math.PI * eased);
      drawn.z = Math.max(from.z - 0.5, to.z);
    }
  }
  const wiggled = (now - wiggleStart) / WIGGLE_MS;
  if (wiggled < 1) {
    const swing = Math.sin(wiggled * 6 * Math.PI) * (1 - wiggled);
    drawn.x += swing * drawn.width * 0.09;
    drawn.angle += swing * 0.05;
  }
  return drawn;
}

/**
 * @param {Pose} from
 * @param {Pose} to
 */
const isFlight = (from, to) => Math.hypot(to.x - from.x, to.y - from.y) > to.width;
