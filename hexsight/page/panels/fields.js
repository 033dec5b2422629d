// The rows of a form's fields.

import { h, typingIn } from "../dom.js";
import { isOnMap, listed, offered } from "../drafts.js";
import { fileAddress } from "../host.js";
import { clamp, range, sum } from "../lists.js";
import { faceOf } from "./icons.js";
import { filled, prose } from "./parts.js";

/** @import { Props } from "../dom.js" */
/** @import { Draft } from "../drafts.js" */
/** @import { Player } from "../player.js" */

/** So many buttons, with so many letters in all, fit in one row on a phone. */
const [FEW, ROW_LETTERS] = [6, 36];
/** So many numbers get a button each. Any others are typed. */
const NUMBERS = 11;
/** If any label is longer than this, each option gets a row to itself. */
const SENTENCE = 34;
const LONGEST_CAPTION = 9;
/** Of many hexes only so many are named, since the map shows them all. */
const LAST_HEXES = 4;

/** @param {Option} option */
const labelOf = (option) => option.label || option.value;

/** @param {string} value @returns {Option} */
const bare = (value) => ({ value, label: "", unchecked: false, picture: "", colour: "" });

/** Whether it is a single choice that fits in one row of buttons. @param {Field} field */
export function isShort({ kind, most, options }) {
  const few = kind === "choose" && most === 1 && options.length > 0 && options.length <= FEW;
  const plain = !options.some((option) => option.picture || option.colour);
  return few && plain && sum(options.map((option) => labelOf(option).length)) <= ROW_LETTERS;
}

/** Whether it is several questions that are all answered in the panel. @param {Form} form */
export const isQuestionnaire = (form) => form.fields.length > 1 && !form.fields.some(isOnMap);

/** The field after the last answer, even if that has a proposal; at the end, the first blank. @param {Draft} draft */
export function nextQuestion({ form, picks, touched }) {
  if (!touched || !isQuestionnaire(form)) return "";
  const last = form.fields.map((field) => field.name in picks && field.value.length > 0).lastIndexOf(true);
  return (form.fields[last + 1] ?? form.fields.find((field) => !field.value.length))?.name ?? "";
}

/** @param {Player} player @param {Form} form @param {Field} field */
export function fieldPart(player, form, field) {
  if (isOnMap(field)) return mapField(player, form, field);
  return h(".question", groupOf(form, field), prose("h3", field.label), answer(player, form, field));
}

/** @param {Form} form @param {Field} field */
const groupOf = ({ verb }, { name, label }) => ({
  key: `${verb} ${name}`,
  "data-field": name,
  role: "group",
  "aria-label": label,
});

/** @param {string} selector @param {Player} player @param {Form} form @param {Field} field @param {Option} option */
export function choice(selector, player, form, field, option) {
  const onclick = () => player.toggle(form.verb, field.name, option.value);
  return h(
    selector,
    { key: option.value, "aria-pressed": field.value.includes(option.value), onclick },
    option.picture && h("img.face", { src: fileAddress(option.picture), alt: "", loading: "lazy" }),
    labelOf(option) + (option.unchecked ? " ?" : ""),
  );
}

/** @param {Player} player @param {Form} form @param {Field} field */
function answer(player, form, field) {
  /** @param {Option} option */
  const chip = (option) => choice("button.chip", player, form, field, option);
  if (field.kind === "text" || field.kind === "lines") return entry(player, form, field);
  if (field.kind === "choose") {
    const long = field.options.some((option) => option.label.length > SENTENCE);
    return h(long ? ".sentences" : ".wrap", null, field.options.map(chip));
  }
  if (field.kind === "number") return numberKeys(player, form, field);
  return h("p.muted", null, "This is answered in the Hexsight app."); // only the set-up of a copy has other kinds
}

/** @param {Player} player @param {Form} form @param {Field} field */
function numberKeys(player, form, field) {
  const first = clamp(-Math.floor(NUMBERS / 2), field.least, Math.max(field.least, field.most - NUMBERS + 1));
  const numbers = range(first, Math.min(field.most, first + NUMBERS - 1)).map(String);
  const other = { ...field, value: field.value.filter((number) => !numbers.includes(number)) };
  const typed = field.most - field.least >= NUMBERS && entry(player, form, other);
  const keys = numbers.map((number) => choice("button.chip", player, form, field, bare(number)));
  return h(".wrap", null, keys, typed);
}

/** @param {Player} player @param {Form} form @param {Field} field */
function entry(player, form, field) {
  const numeric = field.kind === "number";
  /** Not so a lone minus sign, on the way to a number. @param {string} text */
  const fits = (text) => (numeric ? /^-?\d{1,9}$/.test(text) && field.least <= +text && +text <= field.most : text);
  return h(field.kind === "lines" ? "textarea" : "input", {
    class: numeric ? "entry number" : "entry",
    "aria-label": field.label,
    // An iPhone's pad of digits has no minus.
    inputmode: numeric && field.least >= 0 && "numeric",
    placeholder: numeric && "Other",
    autocomplete: "off",
    autocapitalize: "off",
    autocorrect: "off",
    value: field.value.join(""),
    // Enter puts a phone's keyboard away, which hides the button that sends the form.
    enterkeyhint: field.kind !== "lines" && "done",
    onkeydown: (/** @type {KeyboardEvent} */ { key }) =>
      key === "Enter" && field.kind !== "lines" && typingIn()?.blur(),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
      player.enter(form.verb, field.name, fits(target.value) ? [target.value] : []),
  });
}

/** @param {Player} player @param {Form} form @param {Field} field @param {string} unit @param {Props} [props] */
export function unitTile(player, form, field, unit, props, count = "") {
  const { name, hex } = player.view.counters[unit];
  const { label, unchecked } = field.options.find((option) => option.value === unit) ?? bare(unit);
  const caption = (label && label.length <= LONGEST_CAPTION ? label : hex) + (unchecked ? "?" : "");
  const onclick = () => player.toggle(form.verb, field.name, unit);
  return h(
    "button.tile",
    {
      key: unit,
      "data-unit": unit,
      "aria-label": `${name} ${caption}`,
      "aria-pressed": field.value.includes(unit),
      onclick,
      ...props,
    },
    faceOf(player.view, unit),
    caption,
    count && h("span.count", null, count),
  );
}

/** @param {Player} player @param {Form} form @param {Field} field */
function mapField(player, form, field) {
  const aimed = player.draft?.aimed?.name === field.name;
  const picked = field.kind === "units" ? unitsSummary(player.view, field) : hexesSummary(field);
  return h(
    ".map-field",
    { ...groupOf(form, field), class: aimed && "aimed" },
    h(
      "button.aim",
      { "aria-pressed": aimed, onclick: () => player.aim(field.name) },
      h("span.label", null, field.label),
      h(picked ? "span" : "span.wanted", null, picked || (field.kind === "units" ? "Tap a counter" : "Tap a hex")),
      filled("span.tip", player.draft && tip(player.draft, field, player.view)),
    ),
    field.kind === "units" &&
      filled(
        ".tiles",
        nearby(player.view, field).map((unit) => unitTile(player, form, field, unit)),
      ),
  );
}

/** @param {View} view @param {Field} field */
function unitsSummary(view, field) {
  const names = field.value.flatMap((unit) => view.counters[unit]?.name ?? []);
  return names.length > 1 ? `${names.length} units` : names.join("");
}

/** @param {Field} field */
function hexesSummary({ value, least }) {
  const many = value.length > 2 * LAST_HEXES;
  const named = many ? `… ${value.slice(-LAST_HEXES).join(", ")}` : value.join(", ");
  if (least > 2 && value.length && value.length <= least) return `${value.length} of ${least}: ${named}`;
  return many ? `${value.length} hexes: ${named}` : named;
}

/** How to pick another unit, while a tap on one would send this one to its hex. @param {Draft} draft @param {Field} field @param {View} view */
function tip(draft, field, view) {
  if (field !== draft.traveller) return "";
  if (field === draft.aimed) return "Now tap the other counter";
  const lit = new Set(draft.destinations.flatMap(offered));
  lit.delete(view.counters[field.value[0]]?.hex);
  return listed(field).some((unit) => lit.has(view.counters[unit]?.hex)) ? "Tap here to switch unit" : "";
}

/** The picks, and beside them the other options if they are few or share a hex with a pick. @param {View} view @param {Field} field */
function nearby({ counters }, field) {
  const units = listed(field).filter((unit) => counters[unit]);
  const hexes = new Set(field.value.map((unit) => counters[unit]?.hex));
  /** @param {string} hex */
  const isNear = (hex) => hex && (units.length <= FEW || hexes.has(hex));
  return units.filter((unit) => field.value.includes(unit) || isNear(counters[unit].hex));
}
