// Icons, dice and counters' faces, as SVG.

import { h } from "../dom.js";
import { fileAddress } from "../host.js";
import { remembered } from "../lists.js";

/** Paths on a grid of 24. */
const ICONS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4.5L9 5h6l1.5 3H21v11H3zM12 9.8a3.2 3.2 0 1 0 .01 0",
  cross: "M6 6l12 12M18 6L6 18",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3.5l.5 3.5 3 2M17 6h3.5l-.5 3.5-3 2M12 15v5M8 20h8",
  die: "M4 4h16v16H4zM8.5 15.5h.01M12 12h.01M15.5 8.5h.01",
  dot: "M12 11a1 1 0 1 0 .01 0",
  down: "M6 9l6 6 6-6",
  erase: "M9 5h12v14H9l-6-7zM11.5 9.5l5 5M16.5 9.5l-5 5",
  eye: "M2.5 12a11 11 0 0 1 19 0 11 11 0 0 1-19 0M12 9.7a2.3 2.3 0 1 0 .01 0",
  first: "M6 5v14M18 5l-7 7 7 7",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  folder: "M3 5h6l2 3h10v11H3z",
  hex: "M2.5 12l4.75-8.2h9.5L21.5 12l-4.75 8.2h-9.5z",
  last: "M18 5v14M6 5l7 7-7 7",
  layers: "M12 4l9 5.5-9 5.5-9-5.5zM3 14.5l9 5.5 9-5.5",
  lens: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5l5 5",
  list: "M4 6h.01M9 6h11M4 12h.01M9 12h11M4 18h.01M9 18h11",
  menu: "M4 6h16M4 12h16M4 18h16",
  next: "M9 5l7 7-7 7",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  picture: "M3 5h18v14H3zM3 17l6-6 4 4 3-2.5 5 4.5",
  plus: "M5 12h14M12 5v14",
  redo: "M15.5 4.5L20 9l-4.5 4.5M14 20H9.5a5.5 5.5 0 0 1 0-11H20",
  route: "M5.5 16.2a2.3 2.3 0 1 0 .01 0M18.5 3.2a2.3 2.3 0 1 0 .01 0M8 18.5h8l2-3.5-2-3H8L6 9l2-3.5h8",
  save: "M12 4v11M7 10.5l5 5 5-5M4 16v4h16v-4",
  seat: "M12 4a4 4 0 1 0 .01 0M4.8 20a7.5 7.5 0 0 1 14.4 0",
  sliders: "M4 7h2M9 4.4a2.6 2.6 0 1 0 .01 0M12 7h8M4 17h8M15 14.4a2.6 2.6 0 1 0 .01 0M18 17h2",
  tick: "M5 12.5l5 5L19 7",
  time: "M12 3a9 9 0 1 0 .01 0M12 7v5l3.5 2",
  turn: "M19 16a8 8 0 1 1-1.3-9.7L20 9M20 4v5h-5",
  undo: "M8.5 4.5L4 9l4.5 4.5M4 9h10.5a5.5 5.5 0 0 1 0 11H10",
  up: "M6 15l6-6 6 6",
  warning: "M12 3.5L21.5 20h-19zM12 10v3.5M12 16.8h.01",
};

/** @typedef {keyof typeof ICONS} Icon */

/** The cells of a grid of three by three that each face of a die fills. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];

/** @param {Icon} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {number} number */
export function die(number) {
  const pips = [...(PIPS[number] ?? "")].map((cell) =>
    h("circle", { cx: 6.5 + 5.5 * (+cell % 3), cy: 6.5 + 5.5 * Math.floor(+cell / 3), r: 2.1 }),
  );
  return h(
    "svg.die",
    { viewBox: "0 0 24 24", role: "img", "aria-label": `Die: ${number}` },
    h("rect", { x: 1, y: 1, width: 22, height: 22, rx: 4.5 }),
    pips.length ? pips : h("text", { x: 12, y: 17 }, String(number)),
  );
}

/** Browsers round small fonts, so a drawing is enlarged. */
const ZOOM = 100;

export const drawn = remembered((/** @type {Drawing} */ { width, height, shapes }) =>
  h("svg.face", { viewBox: `0 0 ${width * ZOOM} ${height * ZOOM}`, "aria-hidden": true }, shapes.map(figure)),
);

/** @param {View} view @param {string} unit */
export function faceOf(view, unit) {
  const { face } = view.counters[unit];
  if (view.artwork.faces[face]) return h("img.face", { src: fileAddress(view.artwork.faces[face]), alt: "" });
  return view.faces[face] ? drawn(view.faces[face]) : h("span.face");
}

/** @param {Shape} shape */
function figure(shape) {
  const fill = (shape.kind !== "line" && shape.fill) || "none";
  if (shape.kind === "text") {
    const [x, y] = [shape.at[0] * ZOOM, (shape.at[1] + 0.35 * shape.size) * ZOOM];
    const type = { "font-weight": shape.bold && "bold", "font-style": shape.italic && "italic" };
    return h("text", { x, y, fill, "font-size": shape.size * ZOOM, ...type }, shape.text);
  }
  const points = shape.points.flatMap(([x, y]) => [x * ZOOM, y * ZOOM]).join(" ");
  const edge = { stroke: shape.stroke || "none", "stroke-width": shape.width * ZOOM };
  return h(shape.kind === "line" ? "polyline" : "polygon", { points, fill, ...edge });
}
