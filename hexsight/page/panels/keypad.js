// Quick combat: a pad of keys for each strength, which add up, so that counters are tapped in one by one.

import { h } from "../dom.js";
import { offered } from "../drafts.js";
import { die } from "./icons.js";
import { button, iconButton } from "./parts.js";

/** @import { Draft } from "../drafts.js" */
/** @import { Player } from "../player.js" */

const KEYS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0];

/** Where there is no map, a prompt's first form gets a pad for each of two numbers that it begins with. @param {Player} player */
export function hasPads({ view, draft, guest }) {
  const kinds = draft?.form.fields.slice(0, 2).map((field) => field.kind);
  return !view.board && !guest && kinds?.join() === "number,number";
}

/** A last choice among the faces of a die, which is optional or is all that the form asks. @param {Form} form */
export function dieField({ fields }) {
  const last = fields.at(-1);
  return last && (last.optional || fields.length === 1) && offered(last).join() === "1,2,3,4,5,6" ? last : null;
}

/** @param {Player} player @param {Draft} draft */
export const pads = (player, draft) =>
  h(
    ".pads",
    null,
    draft.form.fields.slice(0, 2).map((field) => pad(player, draft, field)),
  );

/** The column as six keys, which take a real die, with the column's name and the button that rolls. @param {Player} player @param {Form} form */
export function keypadFooter(player, form) {
  const { working } = form;
  const known = working && working.column !== null && `${working.table}: ${working.columns[working.column]}`;
  const detail = known ? "Real die? Tap its face" : working ? "The column is not known" : "Tap in both strengths";
  return [
    known && faceKeys(player, form, working),
    h(
      ".buttons",
      null,
      iconButton("cross", "Clear", () => player.cancel()),
      h(".reading", null, h("strong", null, known), h("span.small", null, detail)),
      button(form.submit, () => player.submit(form.verb), { class: "primary", disabled: !form.ready }),
    ),
  ];
}

/**
 * The lit column, a key for each result. If the form takes a real die, a tap on one enters it.
 * @param {Player} player @param {Form | undefined} form @param {Working} working
 */
export function faceKeys(player, form, working) {
  const field = form && dieField(form);
  const keys = working.rows.map((row, index) => {
    const face = String(index + 1);
    const onclick = () => {
      if (!field) return;
      player.enter(form.verb, field.name, [face]);
      player.submit(form.verb);
    };
    const props = { "aria-label": field && `My die shows ${face}`, disabled: !field, onclick };
    return h("button.face-key", props, die(index + 1), row[working.column ?? 0]);
  });
  return h(".face-keys", null, keys);
}

/** @param {Player} player @param {Draft} draft @param {Field} field */
function pad(player, { form, terms }, { name, label, value }) {
  const added = terms[name]?.length > 1 && terms[name].join(" + ");
  const key = (/** @type {number} */ amount) =>
    button(amount ? `+${amount}` : "0", () => player.add(form.verb, name, amount), {
      "aria-label": `${label} +${amount}`,
    });
  return h(
    ".pad",
    null,
    h(
      ".total",
      null,
      h(".lines", null, h("b", null, label), h("span.small", null, added)),
      h("strong", null, value[0] ?? "–"),
    ),
    KEYS.map(key),
    iconButton("erase", `${label}: take back`, () => player.add(form.verb, name, null)),
  );
}
