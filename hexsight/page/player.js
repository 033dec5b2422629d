// What a player's touches do: which form is open, when it is previewed, and when it is sent. It follows
// mobile/player.py. Touches wait in a queue, so that each meets the form that the one before it led to.

import { redraw } from "./dom.js";
import { Draft } from "./drafts.js";
import { distinct, same } from "./lists.js";

/** @import { Spot } from "./drafts.js" */
/** @import { Link } from "./link.js" */
/** @typedef {{notes: Note[], override: Action | null, marks: Mark[]}} Refusal `override` waives the breaches. */

/** Picks last as long as this stays the same. @param {View} view */
export const stepOf = (view) => JSON.stringify([view.seat, view.prompt.title, view.prompt.forms.map((f) => f.verb)]);

/** @param {View} view @param {string} verb */
export function formFor(view, verb) {
  const forms = [...view.tools, ...view.notices.flatMap((notice) => notice.forms), ...view.prompt.forms];
  return forms.find((form) => form.verb === verb);
}

export class Player {
  /** @type {Refusal | null} */
  refusal = null;
  /** Where the last tap fell, if no field took it. @type {Spot | null} */
  inspected = null;
  /** How many touches have yet to be answered. */
  waiting = 0;
  #jobs = Promise.resolve();
  #seen;
  #onDone;

  /** `viewChanged` must follow each change of the link. @param {Link} link @param {(reply: Reply) => void} onDone */
  constructor(link, onDone) {
    this.link = link;
    this.draft = this.#usual();
    this.#seen = link.view;
    this.#onDone = onDone;
  }

  get view() {
    return this.link.view;
  }

  /** The open form, if it is not the prompt's first. It then has the panel to itself. */
  get guest() {
    return this.draft && this.draft.form.verb !== this.view.prompt.forms[0]?.verb ? this.draft.form : null;
  }

  /** The prompt's first form is open, and nothing has been picked in it. */
  get untouched() {
    return !this.draft?.touched && !this.guest;
  }

  viewChanged() {
    const [before, { view, draft }] = [this.#seen, this];
    if (before === view) return;
    this.#seen = view;
    this.inspected = null;
    // A half-made correction outlasts the step, which the other player may end at any moment.
    const isAtATool =
      view.seat && view.seat === before.seat && view.tools.some(({ verb }) => verb === draft?.form.verb);
    if (stepOf(before) !== stepOf(view) && !isAtATool) [this.draft, this.refusal] = [this.#usual(), null];
    else if (!draft || !formFor(view, draft.form.verb)) this.draft = this.#usual();
    else if (this.untouched) this.draft = draft.previewed(view.prompt.forms[0]);
    else this.#queue(() => this.#refresh());
  }

  /** @param {Spot} spot */
  tap(spot) {
    this.#queue(async () => {
      const before = this.draft;
      for (const edited of before?.tapped(spot) ?? []) {
        const form = await this.#preview(edited);
        if (!form) return;
        if (before?.took(edited, form)) return this.#take(edited.previewed(form), true);
      }
      this.inspected = spot;
    });
  }

  /** Send a form that has no fields, or open one that has. @param {string} verb */
  press(verb) {
    this.#queue(async () => {
      const form = formFor(this.view, verb);
      const inLobby = !this.view.seats.length; // whose forms all ask for the same game
      if (form?.fields.length) await this.#open(form, (inLobby && this.draft?.picks) || {});
      else if (form) await this.#send(new Draft(form).action, form.marks);
    });
  }

  /** @param {string} verb @param {string} name @param {string} value */
  toggle(verb, name, value) {
    this.#edit(verb, (draft) => draft.toggled(name, value), true);
  }

  /**
   * What is being typed passes through values that are not meant, so this never sends the form.
   * @param {string} verb @param {string} name @param {string[]} values
   */
  enter(verb, name, values) {
    this.#edit(verb, (draft) => draft.withValues(name, values), false);
  }

  /** @param {string} verb @param {string} name @param {number | null} amount */
  add(verb, name, amount) {
    this.#edit(verb, (draft) => draft.adding(name, amount), false);
  }

  /** @param {string} name */
  aim(name) {
    this.#queue(async () => {
      this.draft = this.draft?.aiming(name) ?? null;
    });
  }

  /** @param {string} verb */
  submit(verb) {
    this.#queue(async () => {
      const { draft } = this;
      if (draft?.form.verb === verb && draft.form.ready) await this.#send(draft.action, draft.form.marks);
    });
  }

  override() {
    this.#queue(async () => {
      if (this.refusal?.override) await this.#send(this.refusal.override, this.refusal.marks);
    });
  }

  /** Dismiss the refusal, or else drop the picks and return to the prompt's first form. */
  cancel() {
    if (!this.refusal) this.draft = this.#usual();
    this.refusal = this.inspected = null;
  }

  /** @param {() => Promise<void>} job */
  #queue(job) {
    // Touches made while offline are dropped: played back minutes later, they would surprise everyone.
    if (!this.link.online) return;
    const step = stepOf(this.view);
    this.waiting += 1;
    this.#jobs = this.#jobs
      .then(() => (stepOf(this.view) === step ? job() : undefined)) // or a second "End phase" would end the next too
      .catch(reportError)
      .then(() => {
        this.waiting -= 1;
        redraw();
      });
    redraw();
  }

  #usual() {
    const [first] = this.view.prompt.forms;
    return first ? new Draft(first) : null;
  }

  /** With those of the picks that it takes. @param {Form} offered @param {Picks} picks @returns {Promise<void>} */
  async #open(offered, picks) {
    const form = await this.#preview(new Draft(offered, picks));
    if (!form) return;
    const kept = form.fields.filter((field) => field.name in picks && field.value.length);
    const taken = Object.fromEntries(kept.map((field) => [field.name, field.value]));
    const whole = Object.keys(picks).every((name) => same(picks[name], taken[name]));
    await (whole ? this.#take(new Draft(form, taken), false) : this.#open(offered, taken));
  }

  /** @param {string} verb @param {(draft: Draft) => Draft | undefined} edit @param {boolean} maySend */
  #edit(verb, edit, maySend) {
    this.#queue(async () => {
      const offered = formFor(this.view, verb);
      const start = this.draft?.form.verb === verb ? this.draft : offered && new Draft(offered);
      const edited = start && edit(start);
      const form = edited && (await this.#preview(edited));
      if (form) await this.#take(edited.previewed(form), maySend);
    });
  }

  /** @param {Draft} draft @param {boolean} maySend */
  async #take(draft, maySend) {
    const before = this.draft;
    this.draft = draft;
    this.refusal = this.inspected = null;
    if (!maySend || !draft.form.ready || draft.form.submit) return;
    await this.#send(draft.action, draft.form.marks);
    // Without the pick that sent it, or the next pick would send it again.
    if (this.refusal && this.draft === draft) this.draft = before;
  }

  async #refresh() {
    const { draft } = this;
    if (!draft || this.untouched) return;
    const form = await this.#preview(draft);
    if (this.draft === draft) this.draft = form ? draft.previewed(form) : this.#usual();
  }

  /** Null if the host refuses, or if the game has moved on meanwhile. @param {Draft} draft */
  async #preview(draft) {
    const step = stepOf(this.view);
    const reply = await this.link.preview(draft.action);
    if (step !== stepOf(this.view)) return null;
    if (reply.refusal.length) this.refusal = { notes: reply.refusal, override: null, marks: [] };
    return reply.form;
  }

  /** @param {Action} action @param {Mark[]} marks */
  async #send(action, marks) {
    this.inspected = null;
    const reply = await this.link.act(action);
    if (reply.refusal.length) {
      const overrides = distinct([...action.overrides, ...reply.refusal]);
      this.refusal = { notes: reply.refusal, override: reply.overridable ? { ...action, overrides } : null, marks };
    } else {
      [this.draft, this.refusal] = [this.#usual(), null];
      this.#onDone(reply);
    }
  }
}
