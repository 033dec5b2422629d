// The panel beside the map: its tabs, the body of the open one, and the footer that sends a form.

import { h, typingIn } from "../dom.js";
import { same } from "../lists.js";
import { isQuestionnaire, nextQuestion } from "../panels/fields.js";
import { footer } from "../panels/footer.js";
import { icon } from "../panels/icons.js";
import { hasPads } from "../panels/keypad.js";
import { filled, iconButton, prose } from "../panels/parts.js";
import { play } from "../panels/play.js";
import { dice, entries, listings, log, score, supply, turns } from "../panels/records.js";
import { stepOf } from "../player.js";
import { isWatching } from "../views.js";

/** @import { Children } from "../dom.js" */
/** @import { Icon } from "../panels/icons.js" */
/** @import { Handles } from "../panels/records.js" */
/** @import { Player } from "../player.js" */
/** @typedef {{name: string, icon: Icon, size: (view: View) => number, body?: (view: View, handles: Handles) => Children}} Tab */

/** @type {Tab[]} */
const TABS = [
  { name: "Play", icon: "hex", size: () => 1 },
  { name: "Log", icon: "list", size: (view) => view.seats.length, body: log },
  { name: "Supply", icon: "route", size: (view) => view.supply.length, body: supply },
  { name: "Turns", icon: "time", size: (view) => view.record.turns, body: turns },
  { name: "Score", icon: "cup", size: (view) => view.score.sides.length, body: score },
  { name: "Dice", icon: "die", size: (view) => view.dice.tallies.length, body: dice },
];
const [PLAY] = TABS;
const WATCHED_LINES = 12;

export const phone = matchMedia("(max-width: 699px), (max-height: 599px)");

export class Panel {
  /** The entry whose marks are on the map. @type {Entry | null} */
  pointed = null;
  /** On an upright screen, whether it has been pulled up over most of the map. */
  raised = false;
  #tab = PLAY;
  /** The verb of a tool that was opened from another tab, and is filled in there. */
  #borrowed = "";
  #seen = { subject: "", question: "", crowded: false };

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
  }

  get playing() {
    return this.#tab === PLAY || this.player.draft?.form.verb === this.#borrowed;
  }

  open(tab = PLAY) {
    if (this.#tab !== PLAY && this.playing) this.player.cancel();
    [this.#tab, this.pointed, this.#borrowed] = [tab, null, ""];
  }

  render() {
    const { player } = this;
    if (this.pointed && !entries(player.view).some((entry) => same(entry, this.pointed))) this.pointed = null;
    this.#makeRoom();
    const body = h(".body", { update: (/** @type {HTMLElement} */ element) => this.#scroll(element) }, this.#body());
    // A spectator has nothing to send, and on a large screen sees all that the footer would repeat.
    const pinned = this.playing && (phone.matches || !isWatching(player.view));
    return h("section.panel", null, body, pinned && filled(".footer", footer(player, phone.matches)), this.#tabs());
  }

  #body() {
    const [{ player }, { view }] = [this, this.player];
    /** @type {Handles} */
    const handles = {
      pointed: this.pointed,
      point: (entry) => {
        [this.pointed, this.raised] = [same(entry, this.pointed) ? null : entry, false];
      },
      use: (verb) => {
        this.#borrowed = verb;
        player.press(verb);
      },
    };
    if (!this.playing) return this.#tab.body?.(view, handles);
    // Nobody changes tabs on a television.
    const watching = isWatching(view);
    return [
      play(player, phone.matches),
      !player.guest && listings(view.sections, handles),
      watching && !view.score.final && prose("p.muted", view.score.verdict),
      watching && log({ ...view, log: view.log.slice(-WATCHED_LINES) }),
    ];
  }

  #tabs() {
    const { view } = this.player;
    const waiting = this.#tab !== PLAY && view.prompt.forms.length + view.notices.length > 0;
    const tabs = TABS.filter((tab) => tab.size(view)).map((tab) => {
      const props = { "aria-current": tab === this.#tab, class: tab === PLAY && waiting && "calling" };
      return h("button.tab", { key: tab.name, onclick: () => this.open(tab), ...props }, icon(tab.icon), tab.name);
    });
    const toggle = () => {
      this.raised = !this.raised;
    };
    const rise = iconButton(this.raised ? "down" : "up", this.raised ? "More map" : "More panel", toggle, {
      class: "quiet rise",
    });
    return tabs.length > 1 && h("nav.tabs", null, tabs, view.board && rise);
  }

  /** On a phone it rises by itself for a list of questions, and sinks when they have gone. */
  #makeRoom() {
    const form = this.playing && this.player.draft?.form;
    const crowded = Boolean(form && isQuestionnaire(form) && form.fields.filter((f) => f.kind === "number").length > 1);
    if (crowded !== this.#seen.crowded) this.#seen.crowded = this.raised = crowded;
  }

  /** A new subject is read from its top. Each answer brings the next question into view. @param {HTMLElement} body */
  #scroll(body) {
    const { view, draft, refusal } = this.player;
    const keypad = hasPads(this.player);
    const task = [stepOf(view), draft?.form.verb, refusal, view.notices.map((n) => n.title), keypad && view.revision];
    const subject = this.playing ? JSON.stringify([task, view.prompt.forms[0]?.fields[0]?.name]) : this.#tab.name;
    if (subject !== this.#seen.subject) body.scrollTop = 0;
    this.#seen.subject = subject;
    const question = this.playing && draft && !keypad ? nextQuestion(draft) : "";
    if (question === this.#seen.question || typingIn()) return;
    this.#seen.question = question;
    body.querySelector(`[data-field="${CSS.escape(question)}"]`)?.scrollIntoView({ block: "nearest" });
  }
}
