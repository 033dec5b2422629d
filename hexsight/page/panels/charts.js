// The score over the turns, and how the dice have fallen.

import { h } from "../dom.js";
import { range, sum } from "../lists.js";
import { die } from "./icons.js";
import { heading } from "./parts.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [34, 310, 10, 130];
const MOST_LABELS = 10;

/** Each side has a line of its own colour and dash. @param {Score} score @param {number} turns */
export function scoreChart({ sides, history }, turns) {
  const figures = history.flatMap(([, each]) => each.flatMap((figure) => figure ?? []));
  const [low, high] = [Math.min(0, ...figures), Math.max(1, ...figures)];
  const last = Math.max(2, turns, ...history.map(([turn]) => turn));
  /** @param {number} turn */
  const x = (turn) => LEFT + 8 + ((RIGHT - LEFT - 8) * (turn - 1)) / (last - 1);
  /** @param {number} figure */
  const y = (figure) => BOTTOM - ((BOTTOM - TOP) * (figure - low)) / (high - low);
  const levels = [...new Set([low, Math.round((low + high) / 2), high])].map((figure) => [
    h("path.level", { d: `M${LEFT} ${y(figure)}H${RIGHT}` }),
    h("text", { x: LEFT / 2, y: y(figure) + 4 }, String(figure)),
  ]);
  const labelled = range(1, last).filter((turn) => (turn - 1) % Math.ceil(last / MOST_LABELS) === 0);
  const lines = sides.map((_, side) => {
    const points = history.flatMap(([turn, each]) => (each[side] === null ? [] : [[x(turn), y(each[side])]]));
    const dots = points.map(([cx, cy]) => h(`circle.series-${side % 3}`, { cx, cy, r: 2.5 }));
    return [h(`polyline.series-${side % 3}`, { points: points.join(" ") }), dots];
  });
  const key = sides.map(({ name }, side) =>
    h("span.small", null, h("svg.key", { viewBox: "0 0 30 8" }, h(`path.series-${side % 3}`, { d: "M0 4h30" })), name),
  );
  const axis = labelled.map((turn) => h("text", { x: x(turn), y: BOTTOM + 18 }, String(turn)));
  return [h(".wrap", null, key), h("svg.chart", { viewBox: "0 0 320 154" }, levels, axis, lines)];
}

/** @param {string} title @param {number[]} counts Of each face. */
export function histogram(title, counts) {
  const [rolls, most] = [sum(counts), Math.max(...counts)];
  if (!rolls) return null;
  const mean = sum(counts.map((count, index) => count * (index + 1))) / rolls;
  const bars = counts.map((count) =>
    h("span.column", { css: { share: count / most } }, h("span", null, String(count))),
  );
  return [
    heading(`${title}: ${rolls} roll${rolls === 1 ? "" : "s"}, average ${mean.toFixed(1)}`),
    h(".histogram", { css: { even: rolls / counts.length / most } }, bars),
    h(
      ".axis",
      null,
      counts.map((_, index) => die(index + 1)),
    ),
  ];
}
