// Where every counter goes, for putting the cardboard back: the map hex by hex, and then each box.

import { isCardboard, spotAt, stacks } from "../board/stacks.js";
import { h } from "../dom.js";
import { grouped } from "../lists.js";
import { faceOf } from "./icons.js";
import { dotted, filled, heading, turnWords } from "./parts.js";

/** @param {View} view */
export function setUp(view) {
  const { counters, record } = view;
  const onMap = [...stacks(view).keys()].sort().flatMap((hex) => {
    const units = spotAt(view, hex).units.filter((unit) => isCardboard(view, unit));
    return units.map((unit, depth) => row(view, unit, hex, level(depth, units.length)));
  });
  const boxed = Object.keys(counters).filter((unit) => !counters[unit].hex);
  const boxes = [...grouped(boxed, (unit) => counters[unit].box)].map(([box, units]) => {
    const piles = [...grouped(units, (unit) => JSON.stringify(counters[unit])).values()];
    return [
      heading(box),
      h(
        ".listing",
        null,
        piles.map((pile) => row(view, pile[0], `×${pile.length}`, "")),
      ),
    ];
  });
  return [
    h("p.muted", null, dotted(turnWords(record.turn, record.turns), record.phase)),
    onMap.length > 0 && [heading("Stacks from the top down, the last to arrive on top"), h(".listing", null, onMap)],
    boxes,
  ];
}

/** @param {number} depth @param {number} height */
function level(depth, height) {
  return height === 1 ? "" : !depth ? "on top" : depth === height - 1 ? "at the bottom" : `${depth} down`;
}

/** @param {View} view @param {string} unit @param {string} place @param {string} height */
function row(view, unit, place, height) {
  const { name, badges } = view.counters[unit];
  const detail = filled("span.small", [height, ...badges].filter(Boolean).join(", "));
  return h(".item.placing", null, h("strong", null, place), faceOf(view, unit), h(".lines", null, name, detail));
}
