// Where on the map each counter lies.

import { grouped, remembered } from "../lists.js";

const OFFSET = 0.09;
/** However tall a stack is, its top and bottom are no further apart than this. */
const SPREAD = 0.27;

const hasGround = remembered((/** @type {Drawing} */ { shapes, width, height }) =>
  shapes.some(
    (shape) =>
      shape.kind === "polygon" &&
      shape.fill &&
      shape.points.some(([x, y]) => !x && !y) &&
      shape.points.some(([x, y]) => x === width && y === height),
  ),
);

/**
 * A face with no ground from corner to corner stands for something that is printed on the map.
 * @param {View} view @param {string} unit
 */
export function isCardboard(view, unit) {
  const face = view.faces[view.counters[unit].face];
  return !face || hasGround(face);
}

/** The units in each hex, from the bottom up. */
export const stacks = remembered((/** @type {View} */ view) => {
  const onMap = Object.keys(view.counters).filter((unit) => view.counters[unit].hex);
  const found = grouped(onMap, (unit) => view.counters[unit].hex);
  /** @param {string} unit */
  const height = (unit) => (isCardboard(view, unit) ? view.counters[unit].level : -1);
  for (const units of found.values()) units.sort((one, other) => height(one) - height(other));
  return found;
});

/** @param {View} view @param {string} hex */
export const spotAt = (view, hex) => ({ hex, units: [...(stacks(view).get(hex) ?? [])].reverse() });

/**
 * The centre of each counter on the map, in the order of painting. The picked come to the top, to be read.
 * @param {View} view @param {BoardDrawing} board @param {string[]} picked
 */
export function places(view, board, picked) {
  /** @type {Map<string, Point>} */
  const centres = new Map();
  for (const [hex, units] of stacks(view)) {
    if (!board.centres[hex]) continue;
    const [x, y] = board.centres[hex];
    const offset = Math.min(OFFSET, SPREAD / Math.max(units.length - 1, 1));
    const raised = [...units].sort((one, other) => +picked.includes(one) - +picked.includes(other));
    raised.forEach((unit, height) => {
      const shift = offset * (height - (units.length - 1) / 2);
      centres.set(unit, [x - shift, y - shift]);
    });
  }
  return centres;
}
