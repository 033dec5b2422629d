// The counters off the map that the open form offers. Those that look alike share a tile.

import { h } from "../dom.js";
import { listed } from "../drafts.js";
import { grouped } from "../lists.js";
import { unitTile } from "./fields.js";
import { filled } from "./parts.js";

/** @import { Player } from "../player.js" */

/** A row of tiles for each box, below its name. @param {Player} player */
export function tray(player) {
  const { draft, view } = player;
  if (!draft) return null;
  const fields = draft.mapFields.filter((field) => field.kind === "units");
  const all = fields.flatMap((field) => piles(view, field).map((pile) => ({ field, pile })));
  const once = [...grouped(all, ({ pile }) => pile[0]).values()].map(([first]) => first);
  const boxes = [...grouped(once, ({ pile }) => view.counters[pile[0]].box)].map(([box, some]) => {
    const tiles = some.map(({ field, pile }) => tile(player, draft.form, field, pile));
    return h(".box", { key: box }, h("span.label", null, box || "Off the map"), h(".tiles", null, tiles));
  });
  return filled(".tray", boxes);
}

/** @param {View} view @param {Field} field */
function piles(view, field) {
  const options = new Map(field.options.map((option) => [option.value, { ...option, value: "" }]));
  const boxed = listed(field).filter((unit) => view.counters[unit] && !view.counters[unit].hex);
  return [...grouped(boxed, (unit) => JSON.stringify([view.counters[unit], options.get(unit)])).values()];
}

/** @param {Player} player @param {Form} form @param {Field} field @param {string[]} pile */
function tile(player, form, field, pile) {
  const picked = pile.filter((unit) => field.value.includes(unit));
  const several = field.most > 1;
  const count = picked.length && several ? `${picked.length}/${pile.length}` : `×${pile.length}`;
  const spent = several && picked.length > 1 && (picked.length === pile.length || field.value.length >= field.most);
  const drop = () =>
    player.enter(
      form.verb,
      field.name,
      field.value.filter((unit) => !pile.includes(unit)),
    );
  const props = { key: pile[0], "aria-pressed": picked.length > 0, ...(spent && { onclick: drop }) };
  return unitTile(player, form, field, next(field, pile, picked), props, pile.length > 1 ? count : "");
}

/**
 * Each tap takes the next one, as in a stack. Counters that look alike may still differ, as in where they enter.
 * @param {Field} field @param {string[]} pile @param {string[]} picked
 */
function next(field, pile, picked) {
  if (!picked.length) return pile[0];
  if (field.most <= 1) return pile[pile.indexOf(picked[0]) + 1] ?? picked[0];
  return pile.find((unit) => !picked.includes(unit) && field.value.length < field.most) ?? picked[0];
}
