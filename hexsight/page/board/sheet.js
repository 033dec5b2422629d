// The map itself. Its shapes are too many to paint for each frame, so a moving map is two bitmaps: all of it,
// coarsely, and the part that was in sight when it last stood still.

import { same } from "../lists.js";
import { blank, boxOf, Layer, overlap } from "./paint.js";
import { Rulers } from "./rulers.js";
import { distance, hexagon, INK, PAPER, pill, polygon } from "./shapes.js";

/** @import { Box, Pen } from "./paint.js" */
/** @typedef {{tile: Tile, image: HTMLImageElement}} Photo */

/** Well within what Safari on a phone allows a canvas. */
const OVERVIEW_PIXELS = 4e6;
const OVERVIEW_SCALE = 64;
/** How far above the centre of a turned hex its number goes. */
const NUMBER_HEIGHT = 0.38;

export class Sheet {
  /** @type {Photo[]} */
  #photos = [];
  #overview = document.createElement("canvas");
  #closeUp = document.createElement("canvas");
  /** What each of those shows, or null if it is out of date. @type {Box | null} */
  #overviewBox = null;
  /** @type {Box | null} */
  #closeUpBox = null;
  /** @type {Layer | null} */
  #grid = null;

  /** @param {BoardDrawing} printed @param {number} quarters How far it is turned, clockwise. */
  constructor(printed, quarters) {
    const { width, height, shapes } = printed.drawing;
    this.printed = printed;
    this.quarters = quarters;
    const turn = this.turn.bind(this);
    const [originX, originY] = turn([0, 0]);
    /** As it lies on the screen. Lettering and counters stay upright. @type {BoardDrawing} */
    this.board = {
      ...printed,
      centres: Object.fromEntries(Object.entries(printed.centres).map(([hex, at]) => [hex, turn(at)])),
      outline: printed.outline.map(turn).map(([x, y]) => [x - originX, y - originY]),
    };
    this.rulers = new Rulers(this.board);
    this.extent = boxOf([turn([0, 0]), turn([width, height])]);
    this.layer = new Layer(quarters ? this.#turned(shapes) : shapes);
  }

  /** @param {Shape[]} shapes @returns {Shape[]} */
  #turned(shapes) {
    /** @type {Lettering | undefined} */
    let above;
    let shift = [0, 0];
    return shapes.map((shape) => {
      if (shape.kind !== "text") return { ...shape, points: shape.points.map((point) => this.turn(point)) };
      // The lines of one name stay one above the other. Beside a hexside, a number could be taken for the neighbour's.
      if (above?.size !== shape.size || distance(above.at, shape.at) > 1.6 * shape.size) {
        const centre = Object.hasOwn(this.board.centres, shape.text) && this.board.centres[shape.text];
        const [x, y] = centre ? [centre[0], centre[1] - NUMBER_HEIGHT] : this.turn(shape.at);
        shift = [x - shape.at[0], y - shape.at[1]];
      }
      above = shape;
      return { ...shape, at: [shape.at[0] + shift[0], shape.at[1] + shift[1]] };
    });
  }

  /** From the printed map to the turned one. @param {Point} point @returns {Point} */
  turn([x, y]) {
    const [cos, sin] = [[1, 0, -1, 0][this.quarters], [0, 1, 0, -1][this.quarters]];
    return [x * cos - y * sin, x * sin + y * cos];
  }

  /** @param {Photo[]} photos */
  cover(photos) {
    const tiles = (/** @type {Photo[]} */ some) => some.map((photo) => photo.tile);
    if (same(tiles(photos), tiles(this.#photos))) return;
    this.#photos = photos;
    this.#overviewBox = this.#closeUpBox = null;
  }

  /** @param {Pen} pen @param {Box} sight @param {number} scale Pixels to a unit. @param {boolean} moving */
  paint(pen, sight, scale, moving) {
    const { extent } = this;
    if (!this.#overviewBox) {
      const area = (extent.right - extent.left) * (extent.bottom - extent.top);
      this.#overviewBox = this.#render(
        this.#overview,
        extent,
        Math.min(OVERVIEW_SCALE, (OVERVIEW_PIXELS / area) ** 0.5),
      );
    }
    if (!moving && !same(this.#closeUpBox, sight)) this.#closeUpBox = this.#render(this.#closeUp, sight, scale);
    if (moving) lay(pen, this.#overview, extent);
    if (this.#closeUpBox) lay(pen, this.#closeUp, this.#closeUpBox);
  }

  /** Safari frees a canvas late, and allows only so many pixels in all. */
  release() {
    for (const canvas of [this.#overview, this.#closeUp]) blank(canvas, 1, 1);
  }

  /** @param {HTMLCanvasElement} canvas @param {Box} box @param {number} scale */
  #render(canvas, box, scale) {
    const pen = blank(canvas, (box.right - box.left) * scale, (box.bottom - box.top) * scale);
    pen.setTransform(scale, 0, 0, scale, -box.left * scale, -box.top * scale);
    this.layer.paint(pen, box, scale);
    if (!this.#photos.length) return box;
    pen.save();
    pen.rotate((this.quarters * Math.PI) / 2);
    for (const { tile, image } of this.#photos) {
      const [x, y] = tile.at;
      const bounds = boxOf([this.turn(tile.at), this.turn([x + tile.width, y + tile.height])]);
      if (overlap(bounds, box)) pen.drawImage(image, x, y, tile.width, tile.height);
    }
    pen.restore();
    this.#grid ??= this.#faintGrid();
    this.#grid.paint(pen, box, scale);
    return box;
  }

  /** The print on a photograph turns with it, so a turned one gets upright numbers. */
  #faintGrid() {
    const shapes = Object.entries(this.board.centres).flatMap(([hex, [x, y]]) => [
      polygon(hexagon(this.board, [x, y], 1), "", `${INK}30`, 0.012),
      ...(this.quarters ? pill([x, y - NUMBER_HEIGHT], hex, 0.13, `${PAPER}d8`, INK) : []),
    ]);
    return new Layer(shapes);
  }
}

/** @param {Pen} pen @param {HTMLCanvasElement} canvas @param {Box} box */
function lay(pen, canvas, box) {
  pen.drawImage(canvas, box.left, box.top, box.right - box.left, box.bottom - box.top);
}
