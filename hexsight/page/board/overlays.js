// Which overlays are switched on, and the host's answers for them.

import { redraw } from "../dom.js";

/** @import { Link } from "../link.js" */
/** @typedef {{label: string, pattern: number, marks: Mark[], hints: Note[]}} Overlay `pattern` is its place in the menu. */

/** The last answers stay up until newer ones have come, so that nothing flickers at a move. */
export class Overlays {
  /** @type {Set<string>} */
  chosen = new Set();
  /** @type {Overlay[]} */
  shown = [];
  /** @type {{view: View, about: string} | null} */
  #asked = null;
  #busy = false;

  /** @param {string} value */
  toggle(value) {
    if (!this.chosen.delete(value)) this.chosen.add(value);
  }

  /** Call it at each redraw. @param {Link} link @param {string[]} units To show them for, instead of whole sides. */
  async follow(link, units) {
    const [{ view }, about] = [link, JSON.stringify([[...this.chosen], units])];
    if (this.#busy || (this.#asked?.view === view && this.#asked.about === about)) return;
    this.#asked = { view, about };
    if (!this.chosen.size && !this.shown.length) return;
    this.#busy = true;
    // One question for each, since an answer does not say which of its marks belong to which.
    const answers = [...view.overlays.entries()]
      .filter(([, option]) => this.chosen.has(option.value))
      .map(async ([pattern, { label, value }]) => {
        const reply = await link.preview({ verb: "overlay", picks: { show: [value], unit: units }, overrides: [] });
        return { label, pattern, marks: reply.form?.marks ?? [], hints: reply.form?.hints ?? reply.refusal };
      });
    this.shown = await Promise.all(answers);
    this.#busy = false;
    redraw();
  }
}
