// The buttons that send or open a form, and the footer that pins them below the prompt.

import { h } from "../dom.js";
import { choice, isQuestionnaire, isShort } from "./fields.js";
import { dieField, faceKeys, hasPads, keypadFooter } from "./keypad.js";
import { button, filled, heading, iconButton, raise } from "./parts.js";
import { awaitingDie, oddsBar, workingLine } from "./working.js";

/** @import { Part } from "../dom.js" */
/** @import { Player } from "../player.js" */

/** @param {Player} player @param {boolean} terse Whether the panel is a phone's. */
export function footer(player, terse) {
  const { refusal, view, untouched } = player;
  const form = player.draft?.form;
  if (refusal) {
    const back = button(refusal.override ? "Cancel" : "OK", () => player.cancel());
    const waive = button("Do it anyway", () => player.override(), { class: "warn" });
    return guarded(refusal.override ? [back, waive] : [back], refusal.notes);
  }
  if (form && hasPads(player)) {
    if (!untouched) return keypadFooter(player, form);
    const others = view.prompt.forms.filter((each) => !each.fields.length);
    return [filled("p.outcome", view.working?.result), guarded(buttons(player, others), view.working)];
  }
  const working = awaitingDie(view.prompt);
  if (working && untouched) return atTheRoll(player, working);
  return form && [terse && !untouched && blindOdds(form), formFooter(player, form)];
}

/** Untried units leave no strengths to pin beside the button that commits to a combat, so its odds are. @param {Form} form */
function blindOdds({ submit, working }) {
  return submit && working?.odds[0] && !workingLine(working) && oddsBar(working.odds[0]);
}

/** A last short choice that sends the form. It is pinned where a submit button would be. @param {Form} form */
export function decider({ fields, submit }) {
  if (fields.length < 2 || submit || fields.slice(0, -1).some((field) => field.kind === "choose")) return null;
  const last = fields[fields.length - 1];
  return isShort(last) && !last.optional ? last : null;
}

/** Whether it is one short choice, which is shown as buttons without being opened. @param {Form} form */
export const isInline = ({ fields, submit }) => fields.length === 1 && isShort(fields[0]) && !submit;

/** The usual one is lit, and is last, where a submit button would be. @param {Player} player @param {Form[]} forms */
export function buttons(player, forms) {
  return forms
    .filter((form) => !isInline(form))
    .sort((one, other) => +isUsual(player.view, one) - +isUsual(player.view, other))
    .map((form) =>
      button(form.label, () => player.press(form.verb), {
        class: isUsual(player.view, form) && "primary",
        disabled: !form.ready && !form.fields.length,
      }),
    );
}

/** @param {Player} player @param {Form[]} forms */
export function inlineForms(player, forms) {
  return forms.filter(isInline).map((form) => {
    const [field] = form.fields;
    return [heading(field.label), h(".buttons", null, choices(player, form, field, isUsual(player.view, form)))];
  });
}

/** @param {Player} player @param {Form} form @param {Field} field @param {boolean} lit */
const choices = (player, form, field, lit) =>
  field.options.map((option) => choice(lit ? "button.push.primary" : "button.push", player, form, field, option));

/** A notice's only button is a way out, such as withdrawing a request. It should not beckon. @param {View} view @param {Form} form */
function isUsual({ prompt, notices }, form) {
  return [prompt, ...notices.filter(({ forms }) => forms.length > 1)].some(({ forms }) => forms[0]?.verb === form.verb);
}

/**
 * They take the place of the button that brought the news, so they are under the second half of a double tap.
 * @param {Part[]} controls @param {unknown} news
 */
function guarded(controls, news) {
  const deaf = controls.map((part) => ({ ...part, props: { ...part.props, guarded: Boolean(news) } }));
  return filled(".buttons", deaf) && h(".buttons", { key: JSON.stringify(news) }, deaf);
}

/** @param {string} label @param {string} line */
const head = (label, line) => (label || line) && h(".footer-head", null, h("h3", null, label), h("strong", null, line));

/** The column is pinned here, as the keys that take a real die. @param {Player} player @param {Working} working */
function atTheRoll(player, working) {
  const { forms } = player.view.prompt;
  const real = forms.find(dieField);
  const others = forms.filter((form) => form !== real);
  const table = h(
    "button.push",
    { onclick: (/** @type {Event} */ e) => raise(e, "opentable", working) },
    "See the table",
  );
  return [
    head(real ? "Real die?" : "", workingLine(working)),
    faceKeys(player, real, working),
    inlineForms(player, others),
    h(".buttons", null, table, buttons(player, others)),
  ];
}

/** @param {Player} player @param {Form} form */
function formFooter(player, form) {
  const { untouched, guest } = player;
  const [last, send] = [decider(form), sender(player, form)];
  const line = form.fields.length && form.working ? workingLine(form.working) : "";
  const cancel = () => player.cancel();
  const back = !untouched && (guest ? button("Cancel", cancel) : iconButton("cross", "Clear", cancel));
  // Beside the button that sends a form in hand, the prompt's other buttons would only be hit by mistake.
  const busy = guest || (!untouched && (last || send));
  const others = busy ? [] : player.view.prompt.forms.filter((each) => !each.fields.length || isInline(each));
  const [plain, inline] = [
    filled(".buttons", !last && back, buttons(player, others), send),
    inlineForms(player, others),
  ];
  return [
    head(last?.label ?? (untouched ? "" : tally(form)), line),
    last && h(".buttons", { key: "decider" }, back, choices(player, form, last, true)),
    isInline(form) ? [inline, plain] : [plain, inline],
  ];
}

/** @param {Form} form */
function tally(form) {
  const asked = form.fields.filter((field) => !field.optional);
  const answered = asked.filter((field) => field.value.length).length;
  return asked.length && isQuestionnaire(form) ? `${answered} of ${asked.length} answered` : "";
}

/** @param {Player} player @param {Form} form */
function sender(player, form) {
  // A form without a submit label is ready and unsent when the host proposed all of it, or its last value was typed.
  const waiting = form.ready && !decider(form) && !isInline(form);
  if (!form.fields.length || !(form.submit || waiting)) return null;
  return button(form.submit || form.label, () => player.submit(form.verb), { class: "primary", disabled: !form.ready });
}
