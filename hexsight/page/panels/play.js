// The tab where the game is played: a refusal, the notices, and the prompt with its open form.

import { h } from "../dom.js";
import { fileAddress } from "../host.js";
import { keep, recall } from "../memory.js";
import { fieldPart } from "./fields.js";
import { buttons, decider, inlineForms, isInline } from "./footer.js";
import { dieField, hasPads, pads } from "./keypad.js";
import { button, faults, filled, heading, hints, notes, prose, raise } from "./parts.js";
import { finalCard } from "./records.js";
import { awaitingDie, oddsBars, workingCard } from "./working.js";

/** @import { Draft } from "../drafts.js" */
/** @import { Player, Refusal } from "../player.js" */

/** The advice that has been put away. @type {Set<string>} */
const read = new Set();

export const coach = {
  get hushed() {
    return !recall("tips", true) || read.size > 0;
  },
  recall() {
    keep("tips", true);
    read.clear();
  },
};

/** @param {Player} player @param {boolean} terse Whether the panel is a phone's. */
export function play(player, terse) {
  const { view, draft, guest, refusal } = player;
  const refused = refusal && refusalCard(refusal);
  if (guest)
    return [refused, h("h1", null, guest.label), form(player, guest), guest.working && workingCard(guest.working)];
  const news = [refused, view.notices.map((each) => notice(player, each))];
  if (view.score.final) return [news, finalCard(view)];
  if (draft && hasPads(player)) return [news, calculator(player, draft)];
  // The footer has the column, so the odds are all that the roll lacks.
  const rolling = terse && awaitingDie(view.prompt);
  return [
    news,
    rolling && oddsBars(rolling),
    (player.untouched || !terse) && advice(view.prompt.coaching),
    promptHeading(player, terse),
    promptBody(player, !rolling),
  ];
}

/** @param {Refusal} refusal */
function refusalCard({ override, notes: why }) {
  const title = h("h2", null, override ? "That breaks a rule" : "That cannot be done");
  return h(".card.notice.warn", { key: "refusal", role: "alert" }, title, notes(why, override ? "warn" : "bad"));
}

/** @param {string} text */
function advice(text) {
  if (!text || !recall("tips", true) || read.has(text)) return null;
  const answers = [
    button("No more tips", () => keep("tips", false), { class: "quiet" }),
    button("Got it", () => read.add(text)),
  ];
  return h(".card.coach", { key: "coach" }, heading("Coach"), prose("p", text), h(".buttons", null, answers));
}

/** @param {Player} player @param {Draft} draft */
function calculator(player, draft) {
  const { form } = draft;
  const working = player.untouched ? player.view.working : form.working;
  const choices = form.fields.slice(2).filter((field) => field !== dieField(form));
  const how = [
    h("p.muted", null, "Tap each counter's strength, and the pads add them up."),
    notes(player.view.prompt.notes),
  ];
  return h(
    ".halves",
    null,
    h(
      ".half",
      null,
      pads(player, draft),
      choices.map((field) => fieldPart(player, form, field)),
      faults(form.notes),
      hints(form.hints),
    ),
    h(".half", null, working ? workingCard(working) : how),
  );
}

/** @param {Player} player @param {boolean} terse */
function promptHeading({ view, untouched }, terse) {
  const { prompt } = view;
  const held = view.seats.filter((seat) => seat.mine);
  const name = held.find((seat) => seat.id === view.seat)?.name ?? "";
  // A shared device changes hands in the middle of a combat, and nothing else in the panel says so.
  const turn = held.length > 1 && prompt.forms.length > 0 && !prompt.title.includes(name);
  // The title is in the bar above, and the text has been read by the first pick.
  const known = terse && prompt.title === view.record.phase && !prompt.picture;
  return [
    turn && h("p.turn", null, `${name} to act`),
    known ? untouched && prose("p", prompt.text) : titled(terse ? "h2" : "h1", prompt),
  ];
}

/** @param {Player} player @param {boolean} withOdds */
function promptBody(player, withOdds) {
  const { prompt, working: last, seats } = player.view;
  const open = player.draft?.form;
  const rare = prompt.forms.slice(1).filter((each) => each.fields.length && !isInline(each));
  const others = filled(
    ".wrap",
    rare.map(({ verb, label }) => h("button.chip", { onclick: () => player.press(verb) }, label)),
  );
  const working = open?.working ?? prompt.working;
  // In a game the other forms are seldom wanted. In the lobby they are as likely as its first, which is long.
  return [
    !seats.length && others,
    open && (isInline(open) ? hints(open.hints) : form(player, open)),
    working && workingCard(withOdds ? working : { ...working, odds: [] }),
    notes(prompt.notes),
    !working && last && player.untouched && [heading("Last combat"), workingCard(last)],
    seats.length > 0 && others,
  ];
}

/** @param {string} selector @param {Prompt} prompt */
function titled(selector, prompt) {
  const enlarge = (/** @type {Event} */ event) => raise(event, "enlarge", prompt);
  return h(
    ".beside",
    null,
    h(".lines", null, prose(selector, prompt.title), prose("p.muted", prompt.text)),
    prompt.picture &&
      h(
        "button.thumbnail",
        { onclick: enlarge },
        h("img", { src: fileAddress(prompt.picture), alt: "Enlarge the picture" }),
      ),
  );
}

/** The buttons come before the details, so that on a phone they are there without scrolling. @param {Player} player @param {Prompt} prompt */
function notice(player, prompt) {
  const [first] = prompt.forms;
  return h(
    ".card.notice",
    { key: prompt.title, role: "status" },
    titled("h2", prompt),
    filled(".buttons", buttons(player, prompt.forms)),
    inlineForms(player, prompt.forms),
    faults([...prompt.notes, ...(first?.notes ?? [])]),
    hints(first?.hints ?? []),
    prompt.working && workingCard(prompt.working),
  );
}

/** @param {Player} player @param {Form} open */
function form(player, open) {
  const fields = open.fields.filter((field) => field !== decider(open));
  return [fields.map((field) => fieldPart(player, open, field)), faults(open.notes), hints(open.hints)];
}
