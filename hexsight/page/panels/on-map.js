// What goes on and beside the map: the host's marks, and the name of a tapped hex.

import { offered } from "../drafts.js";
import { distinct } from "../lists.js";

/** @import { Spot } from "../drafts.js" */
/** @import { Player } from "../player.js" */

/** What the host wants shown on the map for the prompt, the notices and the open form. @param {Player} player */
export function marksOf({ view, draft, untouched, refusal }) {
  // A form that is being filled in has the map to itself, if it has anything to show there.
  const prompts = draft?.form.marks.length && !untouched ? view.notices : [view.prompt, ...view.notices];
  const forms = view.notices.flatMap((notice) => notice.forms.slice(0, 1)).filter((form) => !form.fields.length);
  return distinct([...prompts, ...forms, draft?.form, refusal].flatMap((each) => each?.marks ?? []));
}

/** @param {Mark[]} marks */
export const markedHexes = (marks) => marks.flatMap((mark) => mark.hexes);

/**
 * The hexes to bring into view: those of the open form, or else what a notice asks about, or else the traces of the
 * last action.
 * @param {Player} player
 */
export function subjectOf(player) {
  const { draft, view } = player;
  const candidates = [
    draft?.mapFields.flatMap((field) => (field.kind === "units" ? [] : offered(field))),
    markedHexes(draft?.form.marks ?? []),
    markedHexes(view.notices.flatMap((notice) => notice.marks)),
  ];
  return candidates.find((hexes) => hexes?.length) ?? markedHexes(marksOf(player));
}

/** The hex of the unit that was picked last, if it is on the map. @param {View} view @param {Field[]} fields */
export function lastPicked(view, fields) {
  const units = fields.flatMap((field) => (field.kind === "units" ? field.value : []));
  return units.slice(-1).flatMap((unit) => view.counters[unit]?.hex || []);
}

/** The hexes to which counters have come. @param {View} before @param {View} now */
export function arrivals(before, now) {
  if (before.counters === now.counters) return [];
  return Object.entries(now.counters).flatMap(([unit, { hex }]) =>
    hex && hex !== before.counters[unit]?.hex ? hex : [],
  );
}

/** @param {View} view @param {Spot} spot */
export function describe(view, { hex, units }) {
  const counters = units.flatMap((unit) => view.counters[unit] ?? []);
  return [hex && `Hex ${hex}`, ...counters.map(({ name, badges }) => [name, ...badges].join(", "))]
    .filter(Boolean)
    .join("\n");
}

/** Spaces, dots, the case of letters and leading zeros make no difference. @param {string} typed @param {string[]} hexes */
export function findHex(typed, hexes) {
  /** @param {string} hex */
  const bare = (hex) =>
    hex
      .toLowerCase()
      .replace(/[\s.]/g, "")
      .replace(/(^|\D)0+(?=\d)/g, "$1");
  return hexes.find((hex) => bare(hex) === bare(typed));
}
