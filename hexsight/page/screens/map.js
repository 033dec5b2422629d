// The map, with its caption, its buttons and what pops up over it.

import "../board/board.js";
import { Overlays } from "../board/overlays.js";
import { spotAt } from "../board/stacks.js";
import { h } from "../dom.js";
import { listed } from "../drafts.js";
import { Fetched } from "../host.js";
import { same } from "../lists.js";
import { keep, recall } from "../memory.js";
import { arrivals, describe, lastPicked, markedHexes, marksOf, subjectOf } from "../panels/on-map.js";
import { filled, iconButton, item } from "../panels/parts.js";
import { fan, finder, legend, overlayRows } from "./map-popups.js";

/** @import { Board } from "../board/board.js" */
/** @import { Spot } from "../drafts.js" */
/** @import { Player } from "../player.js" */

/** @type {Fetched<BoardDrawing>} */
const boards = new Fetched();

export class MapPane {
  /** @type {"" | "menu" | "finder" | "fan"} */
  #popup = "";
  /** A hex that has been found or held. It is named, and its stack may be fanned out. */
  #cursor = "";
  /** The unit that was last tapped or picked, which overlays are shown for. @type {string[]} */
  #unit = [];
  #overlays = new Overlays();
  /** @type {Board | null} */
  #board = null;
  /** The last to have come, which stays up until the next has. @type {BoardDrawing | null} */
  #drawing = null;
  /** @type {{view: View, subject: string[], picked: string[]} | null} */
  #revealed = null;
  /** @type {{inspected: Spot | null, traveller: string[]}} */
  #followed = { inspected: null, traveller: [] };
  #outlook;

  /** With no player, as in the past, a tap only names what is in a hex. @param {View} view @param {Player} [player] @param {(spot: Spot) => void} [onTap] */
  constructor(view, player, onTap) {
    this.view = view;
    this.player = player;
    this.onTap = onTap;
    this.#outlook = recall(`outlook ${view.title}`, { quarters: 0, ownMap: true, ownCounters: true });
  }

  /** Whether there was anything to put away. */
  escape() {
    const had = Boolean(this.#popup || this.#cursor);
    [this.#popup, this.#cursor, this.#unit] = ["", "", this.#followed.traveller];
    return had;
  }

  /** @param {View} view @param {Mark[]} [pointed] They take the place of the player's own marks. */
  render(view, pointed) {
    this.view = view;
    this.#drawing = boards.get(view.board) ?? this.#drawing;
    this.#followPlayer();
    const playing = pointed ? undefined : this.player;
    const fields = playing?.draft?.litFields ?? [];
    const spot = this.player?.inspected ?? (this.#cursor ? spotAt(view, this.#cursor) : null);
    const units = this.#unit.filter((unit) => view.counters[unit]?.hex);
    if (this.player) this.#overlays.follow(this.player.link, units);
    const board = h("hex-board", {
      role: "img",
      "aria-label": "The map",
      "aria-busy": !this.#drawing,
      onhextap: (/** @type {CustomEvent<string>} */ { detail }) => this.#tap(detail),
      onhexhold: (/** @type {CustomEvent<string>} */ { detail }) => this.#inspect(detail),
      ontwist: (/** @type {CustomEvent<number>} */ { detail }) => this.#turn(detail),
      update: (/** @type {Board} */ element) => this.#show(element, playing, pointed ?? [], fields),
    });
    const caption = filled(".caption", !this.#drawing ? "Fetching the map…" : spot && describe(view, spot));
    const camera = filled(".caption.camera", view.camera && `Camera: ${view.camera}`);
    const buttons = h(
      ".map-buttons",
      null,
      iconButton("fit", "Fit the map", () => this.#board?.fit()),
      iconButton("layers", "Map options", () => this.#toggle("menu"), { "aria-expanded": this.#popup === "menu" }),
    );
    const corner = h(".map-corner", null, camera, legend(this.#overlays.shown));
    return h(".map", null, board, corner, h(".map-foot", null, caption, this.#popupPart(fields)), buttons);
  }

  /** @param {Board} board @param {Player | undefined} playing @param {Mark[]} pointed @param {Field[]} fields */
  #show(board, playing, pointed, fields) {
    const [{ view }, drawing, { quarters, ownMap, ownCounters }] = [this, this.#drawing, this.#outlook];
    this.#board = board;
    if (!drawing) return;
    const artwork = { tiles: ownMap ? view.artwork.tiles : [], faces: ownCounters ? view.artwork.faces : {} };
    const marks = playing ? marksOf(playing) : pointed;
    board.show({
      drawing,
      quarters,
      artwork,
      view,
      marks,
      fields,
      overlays: this.#overlays.shown,
      cursor: this.#cursor,
    });
    this.#follow(board, playing ? subjectOf(playing) : markedHexes(marks), lastPicked(view, fields), !playing);
  }

  /**
   * Shows the subject; or, if that is empty or too wide, the unit in hand or else the counters that have just moved.
   * @param {Board} board @param {string[]} subject @param {string[]} picked @param {boolean} insist
   */
  #follow(board, subject, picked, insist) {
    const [{ view }, before] = [this, this.#revealed];
    this.#revealed = { view, subject, picked };
    const isOld = same(subject, before?.subject);
    if (!isOld && board.reveal(subject, insist)) return;
    if (!same(picked, before?.picked) && board.reveal(picked, false)) return;
    if (before && !(isOld && subject.length)) board.reveal(arrivals(before.view, view), false);
  }

  #followPlayer() {
    const [inspected, traveller] = [this.player?.inspected ?? null, this.player?.draft?.traveller?.value ?? []];
    if (inspected?.hex && inspected !== this.#followed.inspected) this.#inspect(inspected.hex);
    if (!same(traveller, this.#followed.traveller)) this.#unit = traveller;
    this.#followed = { inspected, traveller };
  }

  /** A tap that closes a menu or a fan picks nothing. @param {string} hex */
  #tap(hex) {
    const closing = this.#popup;
    [this.#popup, this.#cursor] = ["", ""];
    if (closing || !hex) return;
    if (!this.onTap) return this.#inspect(hex);
    const spot = spotAt(this.view, hex);
    this.#unit = spot.units.slice(0, 1);
    this.onTap(spot);
  }

  /** Names what is in a hex and fans it out, without picking any of it. @param {string} hex */
  #inspect(hex) {
    const { units } = spotAt(this.view, hex);
    [this.#cursor, this.#unit, this.#popup] = [hex, units.slice(0, 1), units.length > 1 ? "fan" : ""];
  }

  /** @param {"menu" | "finder"} popup */
  #toggle(popup) {
    [this.#popup, this.#cursor] = [this.#popup === popup ? "" : popup, ""];
  }

  /** @param {number} quarters */
  #turn(quarters) {
    this.#adopt({ quarters: (this.#outlook.quarters + quarters + 4) % 4 });
  }

  /** @param {{quarters?: number, ownMap?: boolean, ownCounters?: boolean}} changes */
  #adopt(changes) {
    this.#outlook = { ...this.#outlook, ...changes };
    keep(`outlook ${this.view.title}`, this.#outlook);
  }

  /** @param {Field[]} fields */
  #popupPart(fields) {
    if (this.#popup === "menu") return this.#menu();
    if (this.#popup === "finder") {
      return finder(Object.keys(this.#drawing?.centres ?? {}), (hex) => {
        [this.#popup, this.#cursor] = ["", hex];
        this.#board?.reveal([hex], true);
      });
    }
    if (this.#popup !== "fan") return null;
    const wanted = fields.filter((field) => field.kind === "units");
    return fan(this.view, spotAt(this.view, this.#cursor).units, wanted, (unit) => {
      this.#unit = [unit];
      this.onTap?.({ hex: "", units: [unit] }); // with its hex, it could be taken for somewhere to move to
      if (!wanted.some((field) => field.most > 1 && listed(field).includes(unit)))
        [this.#popup, this.#cursor] = ["", ""];
    });
  }

  #menu() {
    const [{ tiles, faces }, { ownMap, ownCounters }] = [this.view.artwork, this.#outlook];
    return h(
      ".popup.map-menu",
      null,
      item("lens", "Find a hex", () => this.#toggle("finder")),
      item("turn", "Turn the map", () => this.#turn(1)),
      tiles.length > 0 &&
        item("picture", "Photographed map", () => this.#adopt({ ownMap: !ownMap }), { "aria-pressed": ownMap }),
      Object.keys(faces).length > 0 &&
        item("camera", "Photographed counters", () => this.#adopt({ ownCounters: !ownCounters }), {
          "aria-pressed": ownCounters,
        }),
      this.player && overlayRows(this.view, this.#overlays),
    );
  }
}
