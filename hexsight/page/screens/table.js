// The table: the map, the panel beside it, the bar above, and whatever covers them.

import { h, redraw, typingIn } from "../dom.js";
import { Fetched, fileAddress, LOBBY } from "../host.js";
import { wordings } from "../panels/cases.js";
import { tray } from "../panels/tray.js";
import { workingCard } from "../panels/working.js";
import { Player } from "../player.js";
import { isWatching } from "../views.js";
import { bar, thrown } from "./bar.js";
import { Errands } from "./errands.js";
import { MapPane } from "./map.js";
import { menu } from "./menus.js";
import { Panel } from "./panel.js";
import { curtain, keeperOf, sheetPart } from "./sheets.js";

/** @import { Part } from "../dom.js" */
/** @import { Link } from "../link.js" */
/** @import { Parcel } from "./errands.js" */
/** @import { Sheet } from "./sheets.js" */
/** @typedef {{changeSeats: () => void, toLobby: () => void, leave: () => void, goto: (game: string) => void}} Ways */

/** The verb of the lobby's form that leads to the set-up of a copy. */
const TEACH = "teach";
export const IN_THE_APP =
  "A copy is set up in the Hexsight app, not in a browser. Open the app on the host, and come back here to play.";
const DIE_SHOWN = 4500;

/** @type {Fetched<Rulebook>} */
const rulebooks = new Fetched();

export class Table {
  /** From the bottom up. @type {Sheet[]} */
  #sheets = [];
  #message = "";
  /** @type {Part | null} */
  #throw = null;
  #throwTimer = 0;
  /** Whose secrets are on show. */
  #keeper = "";
  #seen;

  /** @param {Link} link @param {Ways} ways */
  constructor(link, ways) {
    this.link = link;
    this.ways = ways;
    this.#seen = link.view;
    this.player = new Player(link, ({ download, goto }) => {
      if (download) this.errands.save(download);
      if (goto) ways.goto(goto);
    });
    this.errands = new Errands(link.game, (message) => {
      this.#message = message;
      redraw();
    });
    this.panel = new Panel(this.player);
    this.map = this.#freshMap();
  }

  viewChanged() {
    this.player.viewChanged();
    const roll = thrown(this.#seen, this.link.view);
    this.#seen = this.link.view;
    if (!roll) return;
    this.#throw = roll;
    clearTimeout(this.#throwTimer);
    this.#throwTimer = setTimeout(() => {
      this.#throw = null;
      redraw();
    }, DIE_SHOWN);
  }

  /** @param {Sheet} sheet */
  cover(sheet) {
    this.#sheets.push(sheet);
  }

  uncover() {
    this.#sheets.pop()?.close?.();
  }

  close() {
    while (this.#sheets.length) this.uncover();
  }

  openMenu() {
    this.cover({ title: this.link.view.title, body: () => menu(this) });
  }

  /** @param {string} verb A tool's. */
  use(verb) {
    this.panel.open();
    this.player.press(verb);
  }

  /** @param {Parcel} parcel */
  pick(parcel) {
    this.panel.open();
    this.errands.pick(parcel);
  }

  /** @param {KeyboardEvent} event */
  key({ key, ctrlKey, metaKey, altKey }) {
    const sheet = this.#sheets.at(-1);
    if (typingIn() || ctrlKey || metaKey || altKey || keeperOf(this.link.view) !== this.#keeper) return;
    if (sheet) key === "Escape" ? this.uncover() : sheet.key?.(key);
    else if (key === "Escape" && !this.map.escape()) this.player.cancel();
    else if (key === "z" || key === "y") this.use(key === "z" ? "undo" : "redo");
  }

  render() {
    const [{ player, panel }, { view }] = [this, this.link];
    // Nothing of the table is in the document until the device has changed hands.
    if (keeperOf(view) !== this.#keeper) return curtain(view, () => this.#handedOver());
    if (this.link.game === LOBBY && player.guest?.verb === TEACH) {
      this.cover({ title: player.guest.label, body: () => h("p", null, IN_THE_APP) });
      player.cancel();
    }
    const side = panel.render();
    const map = view.board && h(".map-side", null, this.map.render(view, panel.pointed?.marks), tray(player));
    const covered = this.#sheets.length > 0;
    const sheet = this.#sheets.at(-1);
    return h(
      "main.table",
      {
        class: isWatching(view) && "watching",
        "aria-busy": player.waiting > 0,
        ...this.#listeners(),
      },
      h(".uncovered", { inert: covered }, bar(this), h(".frame", { class: panel.raised && "raised" }, map, side)),
      sheet && sheetPart(sheet, () => this.uncover()),
      h(".toasts", null, this.#throw, this.#message && h(".toast", { role: "status" }, this.#message)),
      this.errands.render(),
    );
  }

  #listeners() {
    return {
      // The die and the message lie over whatever is opened next, so they go at the next touch.
      onpointerdown: () => {
        [this.#throw, this.#message] = [null, ""];
      },
      onexplain: (/** @type {CustomEvent<string[]>} */ { detail }) => {
        const body = () => {
          const book = rulebooks.get(this.link.view.rulebook);
          return book ? wordings(book, detail) : h("p.muted", null, "Fetching the rules…");
        };
        this.cover({ title: `Rule ${detail.join(", ")}`, body });
      },
      onenlarge: (/** @type {CustomEvent<Prompt>} */ { detail: { title, picture } }) =>
        this.cover({ title, look: "wide", body: () => h("img.picture", { src: fileAddress(picture), alt: title }) }),
      onopentable: (/** @type {CustomEvent<Working>} */ { detail }) =>
        this.cover({ title: detail.title, body: () => workingCard({ ...detail, title: "", odds: [], outlook: [] }) }),
    };
  }

  /** A popup, an overlay or the zoom would tell where the last side looked. */
  #handedOver() {
    this.#keeper = keeperOf(this.link.view);
    this.close();
    this.map = this.#freshMap();
    this.panel.open();
  }

  #freshMap() {
    return new MapPane(this.link.view, this.player, (spot) => {
      if (!this.panel.playing && this.player.draft?.tapped(spot).length) this.panel.open();
      this.player.tap(spot);
    });
  }
}
