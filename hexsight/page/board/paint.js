// The primitives of protocol/drawing.py, on a canvas.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {CanvasRenderingContext2D} Pen */

/** Drawings are laid out for Roboto. These are as narrow, and a system's own face may not be. */
const FONT = 'Roboto, "Helvetica Neue", Arial, sans-serif';
/** Browsers round small fonts, so all lettering is set at this size and scaled. */
const EM = 32;
const SMALLEST_TYPE = 3.5;

/** @param {Point[]} points @returns {Box} */
export function boxOf(points, margin = 0) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x - margin);
    top = Math.min(top, y - margin);
    right = Math.max(right, x + margin);
    bottom = Math.max(bottom, y + margin);
  }
  return { left, top, right, bottom };
}

/** @param {Box} a @param {Box} b */
export const overlap = (a, b) => a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;

/** Shapes with their bounds, so that only those in sight are painted. */
export class Layer {
  /** @param {Shape[]} shapes */
  constructor(shapes = []) {
    this.shapes = shapes;
    this.boxes = shapes.map((shape) =>
      shape.kind === "text" ? boxOf([shape.at], shape.size * shape.text.length) : boxOf(shape.points, shape.width),
    );
  }

  /** @param {Pen} pen @param {Box} sight @param {number} scale Pixels to a unit. */
  paint(pen, sight, scale) {
    const seen = this.shapes.filter((_, index) => overlap(this.boxes[index], sight));
    paint(pen, seen, scale);
  }
}

/** @param {Pen} pen @param {Shape[]} shapes @param {number} scale Pixels to a unit. */
export function paint(pen, shapes, scale) {
  pen.lineCap = pen.lineJoin = "round";
  pen.textAlign = "center";
  // Setting a colour or a font parses it, which costs more than most shapes do.
  let [fill, stroke, font] = ["", "", ""];
  for (const shape of shapes) {
    if (shape.kind !== "line" && shape.fill && shape.fill !== fill) pen.fillStyle = fill = shape.fill;
    if (shape.kind === "text") {
      if (!shape.fill || shape.size * scale < SMALLEST_TYPE) continue;
      const wanted = `${shape.italic ? "italic " : ""}${shape.bold ? "bold " : ""}${EM}px ${FONT}`;
      if (wanted !== font) pen.font = font = wanted;
      letter(pen, shape);
      continue;
    }
    pen.beginPath();
    for (const [x, y] of shape.points) pen.lineTo(x, y);
    if (shape.kind === "polygon") pen.closePath();
    if (shape.kind === "polygon" && shape.fill) pen.fill();
    if (shape.stroke && shape.width) {
      if (shape.stroke !== stroke) pen.strokeStyle = stroke = shape.stroke;
      pen.lineWidth = shape.width;
      pen.stroke();
    }
  }
}

/** @param {Pen} pen @param {Lettering} shape */
function letter(pen, { at, size, text }) {
  pen.save();
  pen.transform(size / EM, 0, 0, size / EM, ...at);
  pen.fillText(text, 0, 0.35 * EM);
  pen.restore();
}

/** Sizes a canvas, which also wipes it. @param {HTMLCanvasElement} canvas @param {number} width @param {number} height */
export function blank(canvas, width, height) {
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return /** @type {Pen} */ (canvas.getContext("2d"));
}
