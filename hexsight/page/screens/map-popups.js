// What lies over the map: a stack that is fanned out, the finder, and the overlays' switches and legend.

import { hatching } from "../board/highlights.js";
import { h } from "../dom.js";
import { drawn, faceOf } from "../panels/icons.js";
import { findHex } from "../panels/on-map.js";
import { filled } from "../panels/parts.js";

/** @import { Overlay, Overlays } from "../board/overlays.js" */

/** @param {View} view @param {string[]} units @param {Field[]} fields @param {(unit: string) => void} pick */
export function fan(view, units, fields, pick) {
  const tiles = units.map((unit) => {
    const picked = fields.some((field) => field.value.includes(unit));
    const label = `${view.counters[unit].name} in the stack`;
    const props = { key: unit, "aria-label": label, "aria-pressed": picked, onclick: () => pick(unit) };
    return h("button.tile", props, faceOf(view, unit));
  });
  return filled(".popup.tiles", tiles);
}

/** @param {string[]} hexes @param {(hex: string) => void} found */
export function finder(hexes, found) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (/** @type {HTMLFormElement} */ (event.target).elements[0]);
    const hex = findHex(input.value, hexes);
    if (hex) return found(hex);
    input.setCustomValidity("This map has no such hex.");
    input.reportValidity();
  };
  const entry = h("input.entry", {
    "aria-label": "Hex",
    placeholder: hexes[0],
    autocomplete: "off",
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => target.setCustomValidity(""),
    update: (/** @type {HTMLInputElement} */ input) => input.focus(),
  });
  return h("form.popup.finder", { onsubmit }, entry, h("button.push.primary", null, "Find"));
}

/** @param {View} view @param {Overlays} overlays */
export function overlayRows(view, overlays) {
  return view.overlays.map(({ value, label }, pattern) => {
    const props = { "aria-pressed": overlays.chosen.has(value), onclick: () => overlays.toggle(value) };
    return h("button.item", props, swatch(pattern), label);
  });
}

/** @param {Overlay[]} shown */
export function legend(shown) {
  const lines = shown.map(({ label, pattern, marks, hints }) => {
    const text = hints.map((hint) => hint.text).join(" ") || (marks.length ? label : `${label}: nothing to show`);
    return h("p", null, swatch(pattern), text);
  });
  return filled(".caption.legend", lines);
}

/** @param {number} pattern */
const swatch = (pattern) => drawn({ width: 1, height: 1, shapes: hatching([0.5, 0.5], pattern, "currentColor", 0.1) });
