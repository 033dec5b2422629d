// The small pieces that every panel is made of.

import { h } from "../dom.js";
import { icon } from "./icons.js";

/** @import { Children, Props } from "../dom.js" */
/** @import { Icon } from "./icons.js" */

/** So that no tone is told by colour alone. @type {Record<Tone, Icon>} */
export const TONE_ICONS = { info: "dot", good: "tick", warn: "warning", bad: "cross" };

/** @param {string} text @param {() => void} onclick @param {Props} [props] */
export const button = (text, onclick, props) => h("button.push", { key: text, onclick, ...props }, text);

/** @param {Icon} name @param {string} label @param {() => void} onclick @param {Props} [props] */
export const iconButton = (name, label, onclick, props) =>
  h("button.square", { key: label, "aria-label": label, title: label, onclick, ...props }, icon(name));

/** A line of a menu. @param {Icon} name @param {string} text @param {() => void} onclick @param {Props} [props] */
export const item = (name, text, onclick, props) => h("button.item", { onclick, ...props }, icon(name), text);

/** @param {string} text */
export const heading = (text) => text && h("h3", null, text);

/** An element, unless there is nothing to put in it. @param {string} selector @param {Children[]} children */
export function filled(selector, ...children) {
  const part = h(selector, null, children);
  return part.children.length > 0 && part;
}

/** @param {Event} event @param {string} name @param {unknown} detail For the table, which opens a sheet. */
export const raise = (event, name, detail) =>
  event.currentTarget?.dispatchEvent(new CustomEvent(name, { detail, bubbles: true }));

/**
 * A line's case, as a button that opens our wording of it and of the cases in brackets in its text.
 * @param {string} own @param {string} text
 */
export function citation(own, text) {
  const cases = [...new Set([own, ...(text.match(/\([^()]*\)/g) ?? [])].join(" ").match(/\b\d{1,2}\.\d{1,3}\b/g))];
  if (!cases.length) return own && h("span.source", null, own);
  return h("button.case", { onclick: (/** @type {Event} */ event) => raise(event, "explain", cases) }, own || cases[0]);
}

/** A paragraph, with a button beside it if it cites a rule. @param {string} selector @param {string} text */
export const prose = (selector, text) => text && h(".cited", null, h(selector, null, text), citation("", text));

/** @param {Note} note @param {Tone} tone */
const note = (note, tone) =>
  h(`li.${tone}`, null, icon(TONE_ICONS[tone]), h("span.words", null, note.text), citation(note.case, note.text));

/** @param {Note[]} lines @param {Tone} [tone] */
export const notes = (lines, tone = "info") =>
  filled(
    "ul.notes",
    lines.map((line) => note(line, tone)),
  );

/** A form's notes. One with a case number is a breach. @param {Note[]} lines */
export const faults = (lines) =>
  filled(
    "ul.notes",
    lines.map((line) => note(line, line.case ? "warn" : "info")),
  );

/** @param {Note[]} lines */
export const hints = (lines) =>
  filled(
    "ul.notes.hints",
    lines.map((line) => h("li", null, h("span.words", null, line.text), citation(line.case, line.text))),
  );

/** @param {string} name @param {Children} value */
export const stat = (name, value, lit = false) =>
  h(".stat", { class: lit && "lit" }, h("strong", null, value), h("span", null, name));

/** @param {number} turn @param {number} turns */
export const turnWords = (turn, turns) => (!turn ? "Set-up" : turns ? `Turn ${turn} of ${turns}` : `Turn ${turn}`);

/** @param {View} view @param {string} side */
export const sideName = (view, side) => view.seats.find((seat) => seat.id === side)?.name ?? side;

/** @param {(string | number | false | undefined)[]} pieces Those that are there. */
export const dotted = (...pieces) => [...new Set(pieces.filter(Boolean))].join(" · ");
