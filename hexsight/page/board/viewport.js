// Which part of the map is on the screen, and its glide to another. Pixels here are those of CSS.

import { clamp, same } from "../lists.js";
import { MOTION } from "./counters.js";
import { BAND } from "./rulers.js";

/** @import { Box } from "./paint.js" */
/** @typedef {{x: number, y: number, scale: number}} Gaze The point in the middle of the screen, and pixels to a hex. */

// In pixels to a hex. Where hexes are too small to hit, a tap zooms in instead of picking.
export const TOO_SMALL = 20;
export const COMFORTABLE = 48;
const CLOSEST = 170;
/** So far may the map be pulled from the screen's edge, to bring a hex out from under a button. */
const SLACK = 60;

export class Viewport {
  width = 1;
  height = 1;
  /** @type {Box} */
  extent = { left: 0, top: 0, right: 1, bottom: 1 };
  /** Where it is, or is gliding to. @type {Gaze} */
  goal = { x: 0, y: 0, scale: 0 };
  #from = this.goal;
  #since = -MOTION;

  get gliding() {
    return performance.now() - this.#since < MOTION;
  }

  /** @returns {Gaze} */
  get now() {
    const [from, to] = [this.#from, this.goal];
    const left = Math.max(0, 1 - (performance.now() - this.#since) / MOTION) ** 2;
    const [x, y, scale] = /** @type {const} */ (["x", "y", "scale"]).map((n) => to[n] + (from[n] - to[n]) * left);
    return { x, y, scale };
  }

  /** All of the map, with the rulers beside it. */
  get whole() {
    const { left, top, right, bottom } = this.extent;
    const room = Math.min((this.width - BAND) / (right - left), (this.height - BAND) / (bottom - top));
    return this.around(this.#ruled(Math.max(room, 0.1)));
  }

  /** @param {number} scale @returns {Box} */
  #ruled(scale) {
    return { ...this.extent, left: this.extent.left - BAND / scale, top: this.extent.top - BAND / scale };
  }

  /** The closest view of all of a box. @param {Box} box @returns {Gaze} */
  around({ left, top, right, bottom }) {
    const scale = Math.min(this.width / (right - left), this.height / (bottom - top), CLOSEST);
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale };
  }

  /** @param {Gaze} gaze @returns {Box} */
  sight({ x, y, scale }) {
    const [across, down] = [this.width / 2 / scale, this.height / 2 / scale];
    return { left: x - across, top: y - down, right: x + across, bottom: y + down };
  }

  /** @param {Point} point @returns {Point} */
  toScreen([x, y], gaze = this.now) {
    return [(x - gaze.x) * gaze.scale + this.width / 2, (y - gaze.y) * gaze.scale + this.height / 2];
  }

  /** @param {Point} point @returns {Point} */
  toMap([x, y], gaze = this.now) {
    return [gaze.x + (x - this.width / 2) / gaze.scale, gaze.y + (y - this.height / 2) / gaze.scale];
  }

  /** What was under one point of the screen comes under another. @param {Point} from @param {Point} to @param {number} zoom */
  drag(from, to, zoom) {
    const [x, y] = this.toMap(from);
    const scale = clamp(this.now.scale * zoom, this.whole.scale, CLOSEST);
    this.jump({ x: x - (to[0] - this.width / 2) / scale, y: y - (to[1] - this.height / 2) / scale, scale }, SLACK);
  }

  /** No further than keeps the map on the screen. @param {Gaze} gaze */
  jump(gaze, slack = 0) {
    const scale = clamp(gaze.scale, this.whole.scale, CLOSEST);
    /** @param {number} middle @param {number} low @param {number} high @param {number} pixels */
    const bounded = (middle, low, high, pixels) => {
      const reach = Math.min(Math.max(pixels / 2 - slack, 0) / scale, (high - low) / 2);
      return clamp(middle, low + reach, high - reach);
    };
    const { left, top, right, bottom } = this.#ruled(scale);
    this.goal = { x: bounded(gaze.x, left, right, this.width), y: bounded(gaze.y, top, bottom, this.height), scale };
    this.#since = -MOTION;
  }

  /** A box that is nearly in sight is only nudged in. Any other comes to the middle. @param {Box} box */
  include(box) {
    const [{ goal }, snug] = [this, this.around(box)];
    const scale = Math.min(snug.scale, goal.scale < 1.5 * TOO_SMALL ? COMFORTABLE : goal.scale);
    const [across, down] = [this.width / 2 / scale, this.height / 2 / scale];
    const x = clamp(goal.x, box.right - across, box.left + across);
    const y = clamp(goal.y, box.bottom - down, box.top + down);
    if (same({ x, y, scale }, goal)) return;
    const near = scale === goal.scale && Math.hypot(x - goal.x, y - goal.y) < 2;
    this.glide(near ? { x, y, scale } : { ...snug, scale });
  }

  /** @param {Gaze} gaze */
  glide(gaze) {
    this.#from = this.now;
    this.jump(gaze);
    this.#since = performance.now();
  }
}
