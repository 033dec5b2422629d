// The table's menu: the game's tools in groups, and then what the device itself can do.

import { h } from "../dom.js";
import { heading, item } from "../panels/parts.js";
import { coach } from "../panels/play.js";
import { setUp } from "../panels/set-up.js";
import { replaySheet } from "./replay.js";
import { liveSheet } from "./sheets.js";

/** @import { Icon } from "../panels/icons.js" */
/** @import { Table } from "./table.js" */
/** @typedef {[Icon, string, () => void]} Line */

const GROUPS = {
  mail: "Play by mail",
  putRight: "Put right",
  record: "The record",
  catchUp: "Catch up with the table",
  camera: "The camera",
  facts: "Map, charts and rulings",
  device: "This device",
};

/** A tool's group and icon, by its verb. Any other is for putting something right. @type {Record<string, [keyof typeof GROUPS, Icon]>} */
const SHELVES = {
  "correct-turn": ["catchUp", "time"],
  "correct-ledger": ["catchUp", "pencil"],
  "read-as-corrections": ["catchUp", "camera"],
  "pick-camera": ["camera", "sliders"],
  "write-letter": ["mail", "save"],
  "withdraw-letter": ["mail", "pencil"],
  "correct-partner": ["record", "seat"],
  report: ["record", "save"],
  "correct-terrain": ["facts", "hex"],
  "correct-hexside": ["facts", "route"],
  "correct-chart": ["facts", "list"],
  "correct-switch": ["facts", "sliders"],
};

/** @param {Table} table */
export function menu(table) {
  const { view } = table.link;
  /** @type {Record<string, Line[]>} */
  const groups = Object.fromEntries(Object.keys(GROUPS).map((name) => [name, []]));
  if (view.board)
    groups.record.push([
      "list",
      "List where the counters go",
      () => table.cover({ title: "Where the counters go", body: () => setUp(view) }),
    ]);
  if (view.seats.length)
    groups.record.push(["time", "Step through the game", () => table.cover(replaySheet(table.link))]);
  if (view.board && view.seat) {
    groups.camera.push(["camera", "Take a photo of the map", () => table.pick("shot")]);
    groups.camera.push(["picture", "Send a photo of the map", () => table.pick("photo")]);
  }
  if (view.camera) groups.camera.push(["eye", "See what the camera sees", () => table.cover(liveSheet(table.link))]);
  for (const { verb, label } of view.tools.filter(({ verb }) => verb !== "undo" && verb !== "redo")) {
    const [group, icon] = SHELVES[verb] ?? ["putRight", "pencil"];
    groups[group].push([icon, label, () => table.use(verb)]);
  }
  if (view.board && view.seat)
    groups.catchUp.push(["folder", "Catch up: take the position from a file", () => table.pick("position")]);
  if (groups.mail.length) groups.mail.push(["folder", "Read the other player's letter", () => table.pick("letter")]);
  groups.device = deviceLines(table);
  /** @param {Line} line */
  const row = ([icon, text, action]) =>
    item(icon, text, () => {
      table.uncover();
      action();
    });
  return Object.entries(GROUPS).map(
    ([name, title]) => groups[name].length > 0 && [heading(title), h(".listing", null, groups[name].map(row))],
  );
}

/** @param {Table} table */
function deviceLines({ link: { view }, ways }) {
  /** @type {Line[]} */
  const lines = [];
  if (coach.hushed && view.prompt.coaching) lines.push(["flag", "Show the tips again", coach.recall]);
  if (view.seats.length) lines.push(["seat", "Change seats or name", ways.changeSeats]);
  // An iPhone has no full screen.
  if (document.fullscreenEnabled && !document.fullscreenElement) {
    lines.push(["fit", "Fill the screen", () => document.documentElement.requestFullscreen()]);
  }
  if (view.seats.length) lines.push(["plus", "Start or resume a game, or show the join code", ways.toLobby]);
  lines.push(["back", "List the open games", ways.leave]);
  return lines;
}
