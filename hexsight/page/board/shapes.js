// The small shapes that highlights and badges are made of, in units of one hex, and the colours of the map.

export const TONES = { info: "#1d64d1", good: "#17823f", warn: "#d96a00", bad: "#cf2222" };
export const OPTION = "#1d64d1";
export const UNCHECKED = "#5a6472";
export const PICKED = "#ffc21a";
export const INK = "#161b22";
export const PAPER = "#ffffff";

/** @param {Point[]} points @returns {Polygon} */
export const polygon = (points, fill = "", stroke = "", width = 0) => ({
  kind: "polygon",
  points,
  fill,
  stroke,
  width,
});

/** @param {Point[]} points @param {string} stroke @param {number} width @returns {Line} */
export const line = (points, stroke, width) => ({ kind: "line", points, stroke, width });

/** @param {Point} at @param {string} text @param {number} size @param {string} fill @returns {Lettering} */
export const lettering = (at, text, size, fill) => ({ kind: "text", at, text, size, fill, bold: true, italic: false });

/** @param {Point} one @param {Point} other */
export const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

/** @param {Point} start @param {Point} end @param {number} share @returns {Point} */
export const along = ([x, y], end, share) => [x + (end[0] - x) * share, y + (end[1] - y) * share];

/** @param {BoardDrawing} board @param {Point} centre @param {number} size @returns {Point[]} */
export const hexagon = (board, [x, y], size) => board.outline.map(([dx, dy]) => [x + size * dx, y + size * dy]);

/** @param {Point} centre @param {number} width @param {number} height @param {number} radius @returns {Point[]} */
export function rounded([x, y], width, height, radius) {
  return Array.from({ length: 20 }, (_, index) => {
    const quarter = Math.floor(index / 5);
    const angle = ((quarter + (index % 5) / 4) * Math.PI) / 2;
    const dx = (quarter % 3 ? -1 : 1) * (width / 2 - radius);
    const dy = (quarter < 2 ? 1 : -1) * (height / 2 - radius);
    return [x + dx + radius * Math.cos(angle), y + dy + radius * Math.sin(angle)];
  });
}

/** @param {Point} at @param {string} text @param {number} size @param {string} fill @returns {Shape[]} */
export function pill(at, text, size, fill, ink = PAPER) {
  const height = 1.35 * size;
  const width = Math.max(height, size * (0.56 * text.length + 0.7));
  const ground = polygon(rounded(at, width, height, 0.49 * height), fill);
  return [ground, lettering(at, text, size, ink)];
}

/** An outline with only the middle of each side. @param {Point[]} corners @param {string} colour @param {number} width */
export function dashed(corners, colour, width) {
  return corners.map((start, index) => {
    const end = corners[(index + 1) % corners.length];
    return line([along(start, end, 0.27), along(start, end, 0.73)], colour, width);
  });
}

/**
 * The head only just touches a counter of this size at the last point, which may be 0.
 * @param {Point[]} through @param {string} colour @param {number} counterSize
 */
export function arrow(through, colour, counterSize) {
  const points = through.filter((point, index) => !index || distance(point, through[index - 1]));
  if (points.length < 2) return { shaft: [], head: [] };
  const [from, to] = points.slice(-2);
  const toEdge = (0.43 * counterSize) / Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  const [tip, neck] = [along(to, from, toEdge), along(to, from, toEdge + 0.21 / distance(to, from))];
  const [dx, dy] = [0.62 * (tip[0] - neck[0]), 0.62 * (tip[1] - neck[1])];
  /** @type {Point[]} */
  const head = [tip, [neck[0] - dy, neck[1] + dx], [neck[0] + dy, neck[1] - dx]];
  const shaft = [...points.slice(0, -1), neck];
  return {
    shaft: [line(shaft, PAPER, 0.13), line(shaft, colour, 0.08)],
    head: [polygon(head, PAPER, PAPER, 0.04), polygon(head, colour)],
  };
}
