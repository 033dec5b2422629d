// The counters on the map. Each look is painted once, as a small bitmap, and those that move slide.

import { clamp, remembered } from "../lists.js";
import { blank, paint } from "./paint.js";
import { along, distance, INK, PAPER, pill, polygon, rounded } from "./shapes.js";
import { isCardboard, places, stacks } from "./stacks.js";

/** @import { Box, Pen } from "./paint.js" */
/** @import { Pictures } from "./pictures.js" */
/** @typedef {{face: Drawing, photo: string, cardboard: boolean, stacked: boolean, count: number, badges: string[]}} Looks */
/** @typedef {{looks: Looks, key: string, from: Point, to: Point, since: number}} Piece */

export const MOTION = 200;
/** Round a counter's unit square, for its shadow, its badge and its stack's count. */
const MARGIN = 0.35;
const MOST_PIXELS = 12e6;
/** @type {Drawing} */
const BLANK = { width: 1, height: 1, shapes: [polygon(rounded([0.5, 0.5], 1, 1, 0.06), PAPER, INK, 0.02)] };

let faces = 0;
const numberOf = remembered((/** @type {Drawing} */ _) => faces++);

export class Counters {
  /** Where each counter is, or is sliding to. @type {Map<string, Point>} */
  places = new Map();
  /** @type {Map<string, Piece>} */
  #pieces = new Map();
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #spritePixels = 0;

  /** @param {BoardDrawing} board @param {Pictures} pictures */
  constructor(board, pictures) {
    this.board = board;
    this.pictures = pictures;
  }

  /** @param {View} view @param {string[]} picked @param {Record<string, string>} photos By face. */
  show(view, picked, photos) {
    this.places = places(view, this.board, picked);
    const tops = new Map([...this.places.keys()].map((unit) => [view.counters[unit].hex, unit]));
    const pieces = new Map();
    for (const [unit, to] of this.places) {
      const { hex, face, badges } = view.counters[unit];
      const height =
        stacks(view)
          .get(hex)
          ?.filter((each) => isCardboard(view, each)).length ?? 0;
      const [cardboard, stacked] = [isCardboard(view, unit), height > 1];
      const count = stacked && tops.get(hex) === unit ? height : 0;
      const looks = { face: view.faces[face] ?? BLANK, photo: photos[face] ?? "", cardboard, stacked, count, badges };
      const key = [numberOf(looks.face), looks.photo, stacked, count, badges].join();
      const was = this.#pieces.get(unit) ?? { from: to, to, since: -MOTION };
      const slide = distance(was.to, to) ? { from: was.to, since: performance.now() } : was;
      pieces.set(unit, { looks, key, to, from: slide.from, since: slide.since });
    }
    this.#pieces = pieces;
  }

  /**
   * @param {Pen} pen @param {Box} sight @param {number} scale Pixels to a unit.
   * @param {boolean} moving Whether the map is, so that bitmaps of any size will do.
   * @returns {boolean} Whether any is still sliding.
   */
  paint(pen, sight, scale, moving) {
    const side = this.board.counter_size * (1 + 2 * MARGIN);
    const pixels = clamp(Math.round(side * scale), 8, 400);
    const now = performance.now();
    let sliding = false;
    for (const piece of this.#pieces.values()) {
      const left = Math.max(0, 1 - (now - piece.since) / MOTION);
      const [x, y] = left ? along(piece.to, piece.from, left * left) : piece.to;
      sliding ||= left > 0;
      if (x < sight.left - 1 || x > sight.right + 1 || y < sight.top - 1 || y > sight.bottom + 1) continue;
      pen.drawImage(this.#sprite(piece, pixels, moving), x - side / 2, y - side / 2, side, side);
    }
    return sliding;
  }

  /** @param {Piece} piece @param {number} pixels @param {boolean} anySize */
  #sprite({ looks, key }, pixels, anySize) {
    const photo = this.pictures.get(looks.photo);
    const name = photo ? `${key} photographed` : key;
    const known = this.#sprites.get(name);
    if (known && (anySize || known.width === pixels)) return known;
    if (this.#spritePixels > MOST_PIXELS) this.release();
    const canvas = known ?? document.createElement("canvas");
    const pen = blank(canvas, pixels, pixels);
    const scale = pixels / (1 + 2 * MARGIN);
    pen.setTransform(scale, 0, 0, scale, MARGIN * scale, MARGIN * scale);
    paint(pen, [...beneath(looks), ...(photo ? [] : looks.face.shapes)], scale);
    if (photo) pen.drawImage(photo, 0, 0, 1, 1);
    paint(pen, above(looks), scale);
    this.#sprites.set(name, canvas);
    this.#spritePixels += pixels * pixels;
    return canvas;
  }

  release() {
    for (const canvas of this.#sprites.values()) blank(canvas, 1, 1);
    this.#sprites.clear();
    this.#spritePixels = 0;
  }
}

/** In a stack each has a white edge, or counters of one colour would run together. @param {Looks} looks */
function beneath({ cardboard, stacked }) {
  const shadow = polygon(rounded([0.535, 0.55], 1.02, 1.02, 0.08), "#00000055");
  return cardboard ? [shadow, ...(stacked ? [polygon(rounded([0.5, 0.5], 1.04, 1.04, 0.03), PAPER)] : [])] : [];
}

/** One tab on the top edge hides nothing, so several words are cut short. A tap spells them out. @param {Looks} looks */
function above({ count, badges }) {
  const words = badges.length === 1 ? badges[0] : badges.map((badge) => badge.slice(0, 3)).join("·");
  const size = Math.min(0.18, (1 + 2 * MARGIN) / (0.56 * words.length + 0.7));
  return [
    ...(count ? pill([1.06, 1.06], String(count), 0.3, INK) : []),
    ...(words ? pill([0.5, -0.05], words, size, `${INK}e6`) : []),
  ];
}
