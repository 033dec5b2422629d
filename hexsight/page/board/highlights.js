// The host's marks, the overlays, and the open form's options and picks, as shapes for the map.

import {
  along,
  arrow,
  dashed,
  hexagon,
  INK,
  line,
  OPTION,
  PAPER,
  PICKED,
  pill,
  polygon,
  rounded,
  TONES,
  UNCHECKED,
} from "./shapes.js";

/** @import { Overlay } from "./overlays.js" */

/** An option's label is put on a counter only if it is this short. The panel has room for the others. */
const LONGEST_TAG = 5;
/** More hexes than this are lit faintly, or they would hide the terrain that the player is choosing by. */
const MANY = 8;

/** @param {string} text */
const labelSize = (text) => (text.length <= LONGEST_TAG ? 0.24 : 0.18);

export class Highlights {
  /** Painted beneath the counters. @type {Shape[]} */
  under = [];
  /** @type {Shape[]} */
  over = [];
  /** @type {Shape[]} */
  labels = [];
  /** @type {Map<Point, string[]>} */
  #names = new Map();

  /** @param {BoardDrawing} board @param {Map<string, Point>} places @param {Map<string, unknown>} occupied By hex. */
  constructor(board, places, occupied) {
    this.board = board;
    this.places = places;
    this.occupied = occupied;
  }

  /** @param {Field} field */
  field(field) {
    if (field.kind === "units") this.#units(field);
    else this.#hexes(field);
  }

  /** @param {Mark} mark */
  mark(mark) {
    const [colour, centres] = [TONES[mark.tone], this.#centres(mark.hexes)];
    if (mark.kind === "arrow" && centres.length > 1) {
      const atCounter = this.occupied.has(mark.hexes[mark.hexes.length - 1]);
      const { shaft, head } = arrow(centres, colour, atCounter ? this.board.counter_size : 0);
      this.under.push(...shaft); // or it would strike out the factors of the counters that it passes
      this.over.push(...head);
    } else {
      for (const at of centres) this.under.push(polygon(hexagon(this.board, at, 0.97), `${colour}55`, colour, 0.06));
    }
    this.#name(mark, centres);
  }

  /** An area has one border, and a pattern that tells it from the others. @param {Overlay} overlay */
  overlay({ marks, pattern }) {
    for (const mark of marks) {
      if (mark.kind === "arrow") {
        this.mark(mark);
        continue;
      }
      const [colour, centres] = [TONES[mark.tone], this.#centres(mark.hexes)];
      for (const at of centres) {
        this.under.push(polygon(hexagon(this.board, at, 1), `${colour}22`), ...hatching(at, pattern, `${colour}99`));
      }
      for (const side of border(this.board, centres)) this.under.push(line(side, colour, 0.06));
      this.#name(mark, centres);
    }
  }

  /** Brackets on the corners of a hex that has been found or held. @param {string} hex */
  cursor(hex) {
    for (const centre of this.#centres([hex])) {
      const corners = hexagon(this.board, centre, 1.2);
      const brackets = corners.map((corner, index) => [
        along(corner, corners[(index + 5) % 6], 0.26),
        corner,
        along(corner, corners[(index + 1) % 6], 0.26),
      ]);
      this.under.push(
        ...brackets.map((each) => line(each, PAPER, 0.11)),
        ...brackets.map((each) => line(each, INK, 0.06)),
      );
    }
  }

  /** @param {string[]} hexes */
  #centres(hexes) {
    return hexes.map((hex) => this.board.centres[hex]).filter(Boolean);
  }

  /** Several names of one hex go one below the other. @param {Mark} mark @param {Point[]} centres */
  #name({ kind, label, tone }, centres) {
    if (!label || !centres.length) return;
    const centre = centres.reduce((lowest, each) => (kind === "arrow" || each[1] > lowest[1] ? each : lowest));
    const names = this.#names.get(centre) ?? [];
    if (names.includes(label)) return;
    this.labels.push(
      ...pill([centre[0], centre[1] + 0.53 + 0.32 * names.length], label, labelSize(label), TONES[tone]),
    );
    this.#names.set(centre, [...names, label]);
  }

  /** @param {Field} field */
  #hexes({ options, value }) {
    const faint = options.length > MANY;
    for (const option of options) {
      const centre = this.board.centres[option.value];
      if (!centre) continue;
      // Outlines within a whole field of hexes would strike out their numbers, so there they lie on the hexsides.
      const [corners, width] = [hexagon(this.board, centre, faint ? 1 : 0.9), faint ? 0.025 : 0.055];
      if (option.unchecked) this.under.push(polygon(corners, `${OPTION}1c`), ...dashed(corners, OPTION, width));
      else this.under.push(polygon(corners, OPTION + (faint ? "26" : "48"), OPTION, width));
      const aside = this.occupied.has(option.value) ? 0.33 : 0;
      if (option.label || !faint) this.#tag([centre[0] + aside, centre[1] - aside], option);
    }
    for (const centre of this.#centres(value)) {
      this.under.push(polygon(hexagon(this.board, centre, 0.92), `${PICKED}66`));
      this.#ring(hexagon(this.board, centre, 0.92));
    }
  }

  /** @param {Field} field */
  #units({ options, value, most }) {
    const side = this.board.counter_size + 0.1;
    // Once the one unit is picked, rings round the others would only hide where it can go.
    for (const option of most === 1 && value.length ? [] : options) {
      const centre = this.places.get(option.value);
      if (!centre) continue;
      if (!value.includes(option.value)) {
        const corners = rounded(centre, side, side, 0.08).filter((_, index) => index % 5 === 0 || index % 5 === 4);
        const ring = option.unchecked ? dashed(corners, OPTION, 0.045) : [polygon(corners, "", OPTION, 0.045)];
        this.under.push(polygon(corners, "", PAPER, 0.085), ...ring);
      }
      if (option.label.length <= LONGEST_TAG)
        this.#tag([centre[0] - side / 2 + 0.06, centre[1] - side / 2 + 0.06], option);
    }
    for (const unit of value) {
      const centre = this.places.get(unit);
      if (!centre) continue;
      this.#ring(rounded(centre, side, side, 0.08));
      this.#tick(centre[0] + side / 2 - 0.04, centre[1] - side / 2 + 0.04);
    }
  }

  /** @param {Point} at @param {Option} option */
  #tag(at, { label, unchecked }) {
    const text = unchecked && !label.endsWith("?") ? `${label}?` : label;
    if (text) this.labels.push(...pill(at, text, labelSize(text), `${PAPER}eb`, unchecked ? UNCHECKED : OPTION));
  }

  /** @param {Point[]} corners */
  #ring(corners) {
    this.under.push(polygon(corners, "", INK, 0.12), polygon(corners, "", PICKED, 0.075));
  }

  /** @param {number} x @param {number} y */
  #tick(x, y) {
    const disc = polygon(rounded([x, y], 0.28, 0.28, 0.139), PICKED, INK, 0.025);
    /** @type {Point} */
    const foot = [x - 0.02, y + 0.05];
    this.labels.push(disc, line([[x - 0.065, y], foot, [x + 0.065, y - 0.05]], INK, 0.042));
  }
}

/** Two strokes, at an angle that is this pattern's own. @param {Point} centre @param {number} pattern @param {string} colour */
export function hatching([x, y], pattern, colour, width = 0.03) {
  const angle = (([1, 3, 0, 2][pattern % 4] + (pattern % 8 > 3 ? 0.5 : 0)) * Math.PI) / 4;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  return [-0.22, 0.22].map((aside) => {
    /** @param {number} reach @returns {Point} */
    const end = (reach) => [x + reach * dx - aside * dy, y + reach * dy + aside * dx];
    return line([end(-0.38), end(0.38)], colour, width);
  });
}

/** The hexsides that only one of some hexes has. @param {BoardDrawing} board @param {Point[]} centres */
function border(board, centres) {
  /** @type {Map<string, Point[]>} */
  const sides = new Map();
  const [originX, originY] = centres[0] ?? [0, 0];
  // The middles of hexsides lie on a lattice, with steps of a quarter of a hex along the grain and √3 times that across.
  const upright = board.outline.some(([x]) => Math.abs(x) > 0.55);
  const steps = upright ? [Math.sqrt(3) / 4, 1 / 4] : [1 / 4, Math.sqrt(3) / 4];
  for (const centre of centres) {
    hexagon(board, centre, 1).forEach((start, index, corners) => {
      const end = corners[(index + 1) % corners.length];
      const [x, y] = along(start, end, 0.5);
      const key = `${Math.round((x - originX) / steps[0])} ${Math.round((y - originY) / steps[1])}`;
      if (!sides.delete(key)) sides.set(key, [start, end]);
    });
  }
  return sides.values();
}
