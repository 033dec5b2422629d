// Files on their way between this device and the host. Each errand says how it is going, and why it failed.

import { h } from "../dom.js";
import { call, explain, route } from "../host.js";

/** @typedef {keyof typeof PICKERS} Parcel */

/** Asked for JPEG, an iPhone converts its own format. Text files get no `accept`, since it greys out unknown endings. */
const PICKERS = {
  shot: { tail: "photo", accept: "image/*", capture: "environment" },
  photo: { tail: "photo", accept: "image/*" },
  position: { tail: "position" },
  letter: { tail: "letter" },
};
/** Safari reads a download only once its own question has been answered. */
const KEPT_FOR = 5 * 60 * 1000;

export class Errands {
  /** @param {string} game @param {(message: string) => void} say */
  constructor(game, say) {
    this.game = game;
    this.say = say;
  }

  /** They stay in the document, since Safari forgets a picker that is not there when the camera closes. */
  render() {
    const inputs = Object.entries(PICKERS).map(([name, { tail, ...kind }]) => {
      const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => this.#send(tail, target);
      return h("input", { key: name, id: `pick-${name}`, type: "file", ...kind, onchange });
    });
    return h(".pickers", { hidden: true }, inputs);
  }

  /** It must be called within a tap. @param {Parcel} parcel */
  pick(parcel) {
    document.getElementById(`pick-${parcel}`)?.click();
  }

  /** @param {Download} download */
  async save({ name, path }) {
    this.say(`Making ${name}…`);
    try {
      const content = await (await call(path, { cache: "no-store" })).arrayBuffer();
      // As bare bytes, so that no browser opens a report as a page of this site.
      const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), KEPT_FOR);
      this.say(`${name} goes to this browser's downloads.`);
    } catch (error) {
      this.say(`${name} was not made. ${explain(error)}`);
    }
  }

  /** @param {string} tail @param {HTMLInputElement} input */
  async #send(tail, input) {
    const file = input.files?.[0];
    if (!file) return;
    this.say(`Reading ${file.name}…`);
    try {
      await call(route(this.game, tail), { method: "POST", body: file });
      this.say("");
    } catch (error) {
      this.say(`${file.name} was not read. ${explain(error)}`);
    }
    input.value = ""; // or the same file could not be sent again
  }
}
