// <hex-board>: the map on a canvas. It is given a `Scene`, and sends "hextap", "hexhold" and "twist" events.

import { same } from "../lists.js";
import { Counters } from "./counters.js";
import { listen } from "./gestures.js";
import { Highlights } from "./highlights.js";
import { blank, boxOf, Layer } from "./paint.js";
import { Pictures } from "./pictures.js";
import { distance } from "./shapes.js";
import { Sheet } from "./sheet.js";
import { stacks } from "./stacks.js";
import { COMFORTABLE, TOO_SMALL, Viewport } from "./viewport.js";

/** @import { Overlay } from "./overlays.js" */
/**
 * @typedef {object} Scene
 * @property {BoardDrawing} drawing
 * @property {number} quarters How far the map is turned, clockwise.
 * @property {Artwork} artwork As much of it as is to be shown.
 * @property {View} view
 * @property {Mark[]} marks
 * @property {Field[]} fields
 * @property {Overlay[]} overlays
 * @property {string} cursor
 */

/** After so many milliseconds without a movement, the map is painted sharp again. */
const SETTLING = 120;

export class Board extends HTMLElement {
  viewport = new Viewport();
  #canvas = document.createElement("canvas");
  #pictures = new Pictures(() => this.#paintSoon());
  #resizing = new ResizeObserver(() => this.#resize());
  /** @type {{scene: Scene, sheet: Sheet, counters: Counters, under: Layer, over: Layer} | null} */
  #shown = null;
  #movedAt = -SETTLING;
  #due = false;
  /** What was last revealed. It is kept in sight when the map's room changes, until a finger moves the map. @type {string[]} */
  #subject = [];

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).append(this.#canvas);
    Object.assign(this.#canvas.style, { position: "absolute", width: "100%", height: "100%" });
    listen(this, {
      tap: (at) => this.#tap(at),
      hold: (at) => this.#tell("hexhold", this.#hexAt(at)),
      twist: (quarters) => this.#tell("twist", quarters),
      drag: (from, to, zoom) => this.drag(from, to, zoom),
    });
  }

  connectedCallback() {
    this.#resizing.observe(this);
  }

  disconnectedCallback() {
    this.#resizing.disconnect();
  }

  get tappable() {
    return this.viewport.now.scale >= TOO_SMALL;
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#shown;
    const laid = before?.sheet.printed === scene.drawing && before.sheet.quarters === scene.quarters;
    if (laid && isAlike(before.scene, scene)) return;
    const sheet = laid ? before.sheet : this.#lay(scene);
    const counters = laid ? before.counters : new Counters(sheet.board, this.#pictures);
    const picked = scene.fields.flatMap((field) => (field.kind === "units" ? field.value : []));
    counters.show(scene.view, picked, scene.artwork.faces);
    const lights = new Highlights(sheet.board, counters.places, stacks(scene.view));
    for (const overlay of scene.overlays) lights.overlay(overlay);
    for (const field of scene.fields) lights.field(field);
    for (const mark of scene.marks) lights.mark(mark);
    lights.cursor(scene.cursor);
    const [under, over] = [new Layer(lights.under), new Layer([...lights.over, ...lights.labels])];
    this.#shown = { scene, sheet, counters, under, over };
    this.#paintSoon();
  }

  /** @param {Point} from @param {Point} to @param {number} zoom */
  drag(from, to, zoom) {
    this.viewport.drag(from, to, zoom);
    [this.#movedAt, this.#subject] = [performance.now(), []];
    this.#paintSoon();
  }

  fit() {
    this.#subject = [];
    this.viewport.glide(this.viewport.whole);
    this.#paintSoon();
  }

  /** Where a hex will be once the map is at rest. @param {string} hex */
  locate(hex) {
    const centre = this.#shown?.sheet.board.centres[hex];
    return centre ? this.viewport.toScreen(centre, this.viewport.goal) : null;
  }

  /**
   * Brings hexes into sight, at a size that can be tapped, and disturbs the view as little as it can.
   * @param {string[]} hexes @param {boolean} insist Whether to zoom out for them if they are far apart.
   * @returns {boolean} False if there are none, or if they are too far apart.
   */
  reveal(hexes, insist) {
    const centres = hexes.map((hex) => this.#shown?.sheet.board.centres[hex]).filter((centre) => centre !== undefined);
    if (!centres.length) return false;
    const box = boxOf(centres, 0.9);
    if (!insist && this.viewport.around(box).scale < TOO_SMALL) return false;
    this.#subject = hexes;
    this.viewport.include(box);
    this.#paintSoon();
    return true;
  }

  /** A map of the same size, as when a bridge is blown or the map is turned, keeps its place. @param {Scene} scene */
  #lay({ drawing, quarters }) {
    const [before, sheet, { viewport }] = [this.#shown, new Sheet(drawing, quarters), this];
    const wasWhole = viewport.goal.scale <= viewport.whole.scale;
    before?.sheet.release();
    before?.counters.release();
    this.#measure();
    viewport.extent = sheet.extent;
    if (!before || wasWhole || before.sheet.printed.drawing.width !== drawing.drawing.width)
      viewport.jump(viewport.whole);
    else {
      let { x, y, scale } = viewport.goal;
      for (let turns = before.sheet.quarters; turns % 4 !== quarters; turns++) [x, y] = [-y, x];
      viewport.jump({ x, y, scale });
    }
    return sheet;
  }

  #measure() {
    Object.assign(this.viewport, { width: this.clientWidth || 1, height: this.clientHeight || 1 });
  }

  #resize() {
    const { viewport } = this;
    const wasWhole = viewport.goal.scale <= viewport.whole.scale;
    this.#measure();
    viewport.jump(wasWhole ? viewport.whole : viewport.goal);
    this.reveal(this.#subject, false);
    // A third pixel to a point shows no more of a map, and costs twice as much.
    const density = Math.min(devicePixelRatio, 2);
    blank(this.#canvas, viewport.width * density, viewport.height * density);
    this.#paint();
  }

  /** @param {Point} at */
  #tap(at) {
    if (this.tappable) return this.#tell("hextap", this.#hexAt(at));
    const [x, y] = this.viewport.toMap(at);
    this.#subject = [];
    this.viewport.glide({ x, y, scale: COMFORTABLE });
    this.#paintSoon();
  }

  /** "" beside the map. @param {Point} at */
  #hexAt(at) {
    const point = this.viewport.toMap(at);
    let [nearest, least] = ["", 0.62];
    for (const [hex, centre] of Object.entries(this.#shown?.sheet.board.centres ?? {})) {
      if (distance(centre, point) < least) [nearest, least] = [hex, distance(centre, point)];
    }
    return nearest;
  }

  /** @param {string} name @param {unknown} detail */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  #paintSoon() {
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => {
      this.#due = false;
      this.#paint();
    });
  }

  #paint() {
    const pen = this.#canvas.getContext("2d");
    if (!this.#shown || !pen) return;
    const [{ scene, sheet, counters, under, over }, { viewport }] = [this.#shown, this];
    const moving = viewport.gliding || performance.now() - this.#movedAt < SETTLING;
    const gaze = viewport.now;
    const [sight, scale] = [viewport.sight(gaze), (gaze.scale * this.#canvas.width) / viewport.width];
    const photos = scene.artwork.tiles.map((tile) => ({ tile, image: this.#pictures.get(tile.picture) }));
    sheet.cover(photos.flatMap(({ tile, image }) => (image ? { tile, image } : [])));
    pen.resetTransform();
    pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    pen.setTransform(scale, 0, 0, scale, -sight.left * scale, -sight.top * scale);
    sheet.paint(pen, sight, scale, moving);
    under.paint(pen, sight, scale);
    const sliding = counters.paint(pen, sight, scale, moving);
    over.paint(pen, sight, scale);
    sheet.rulers.paint(pen, sight, sheet.extent, gaze.scale);
    if (moving || sliding) this.#paintSoon();
  }
}

/** Most redraws are for the panel alone. @param {Scene} one @param {Scene} other */
function isAlike(one, other) {
  const names = /** @type {const} */ (["artwork", "marks", "fields", "overlays", "cursor"]);
  const standing = one.view.counters === other.view.counters && one.view.faces === other.view.faces;
  return standing && names.every((name) => same(one[name], other[name]));
}

customElements.define("hex-board", Board);
