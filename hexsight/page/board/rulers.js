// Column and row numbers along the top and left of the view, for when those in the hexes are too small to read.

import { grouped } from "../lists.js";
import { boxOf, overlap, paint } from "./paint.js";
import { lettering, PAPER, polygon } from "./shapes.js";

/** @import { Box, Pen } from "./paint.js" */
/** @typedef {{number: string, box: Box}} Tick A column or a row of one sheet. */

// In the pixels of CSS. In a hex as large as READABLE, the printed number can be read.
const READABLE = 60;
export const BAND = 16;
const [TYPE, ROOM] = [10, 19];
const GROUND = "#12161bc0";

export class Rulers {
  /** A map whose hexes' numbers do not end in four digits has none. @param {BoardDrawing} board */
  constructor({ centres }) {
    const hexes = Object.keys(centres).filter((hex) => /\d{4}$/.test(hex));
    const ticks = [-4, -2].flatMap((start) => {
      const numberOf = (/** @type {string} */ hex) => hex.slice(start).slice(0, 2);
      const files = [...grouped(hexes, (hex) => hex.slice(0, -4) + numberOf(hex)).values()];
      return files.map((file) => ({ number: numberOf(file[0]), box: boxOf(file.map((hex) => centres[hex])) }));
    });
    // Which way they run depends on the map's grain, and on how it is turned.
    this.upright = ticks.filter(({ box }) => box.right - box.left < 0.6 && box.bottom - box.top > 1);
    this.level = ticks.filter(({ box }) => box.bottom - box.top < 0.6 && box.right - box.left > 1);
  }

  /**
   * They keep to the map's own edges while those are in sight.
   * @param {Pen} pen @param {Box} sight @param {Box} extent @param {number} scale CSS pixels to a hex.
   */
  paint(pen, sight, extent, scale) {
    if (scale >= READABLE || !this.upright.length || !this.level.length) return;
    const [band, size, room] = [BAND / scale, TYPE / scale, ROOM / scale];
    const [left, top] = [Math.max(sight.left, extent.left - band), Math.max(sight.top, extent.top - band)];
    const [x, y] = [left + band, top + band];
    const across = thinned(this.upright, sight, (box) => (box.left + box.right) / 2, room, x);
    const down = thinned(this.level, sight, (box) => (box.top + box.bottom) / 2, room, y);
    const shapes = [
      strip(left, top, extent.right, y),
      strip(left, y, x, extent.bottom),
      ...across.map(({ number, at }) => lettering([at, top + band / 2], number, size, PAPER)),
      ...down.map(({ number, at }) => lettering([left + band / 2, at], number, size, PAPER)),
    ];
    paint(pen, shapes, scale);
  }
}

/**
 * Those in sight, at round numbers if there is no room for all.
 * @param {Tick[]} ticks @param {Box} sight @param {(box: Box) => number} place @param {number} room @param {number} start
 */
function thinned(ticks, sight, place, room, start) {
  const every = [1, 2, 5, 10].find((step) => 0.86 * step >= room) ?? 20;
  const shown = ticks.filter(({ number, box }) => +number % every === 0 && overlap(box, sight));
  const placed = shown.map(({ number, box }) => ({ number, at: place(box) })).sort((one, other) => one.at - other.at);
  // Two sheets, one above the other, may have different numbers in one place. Neither would be right for both.
  const clashes = (/** @type {number} */ index) =>
    placed.some(({ number, at }) => number !== placed[index].number && Math.abs(at - placed[index].at) < 0.8 * room);
  return placed.filter(({ at }, index) => at > start + room / 4 && !clashes(index));
}

/** @param {number} left @param {number} top @param {number} right @param {number} bottom */
function strip(left, top, right, bottom) {
  /** @type {Point[]} */
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return polygon(corners, GROUND);
}
