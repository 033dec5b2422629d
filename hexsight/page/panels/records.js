// The tabs that keep the record: the log, supply, the turns, the score and the dice.

import { h } from "../dom.js";
import { range, same } from "../lists.js";
import { histogram, scoreChart } from "./charts.js";
import { die, icon } from "./icons.js";
import { button, citation, filled, heading, prose, sideName, stat, TONE_ICONS, turnWords } from "./parts.js";

/**
 * What can be done from these tabs.
 * @typedef {object} Handles
 * @property {Entry | null} pointed The entry whose marks are on the map.
 * @property {(entry: Entry) => void} point
 * @property {(verb: string) => void} use Opens a tool.
 */

/** Newest first. @param {View} view */
export function log(view) {
  if (!view.log.length) return h("p.muted", null, "Nothing has happened yet.");
  const lines = [...view.log].reverse();
  const rows = lines.map((line, index) => [
    line.turn !== lines[index - 1]?.turn && h("li", null, heading(turnWords(line.turn, 0))),
    h(
      "li",
      { class: line.undone && "undone" },
      line.die !== null && die(line.die),
      h("span.words", null, line.undone ? `${line.text} (undone)` : line.text),
      citation(line.case, line.text),
    ),
  ]);
  return h("ul.notes.log", null, rows);
}

/** @param {View} view @param {Handles} handles */
export function supply(view, handles) {
  return [h("p.muted", null, "Tap a unit to see its supply path, or where it breaks."), listings(view.supply, handles)];
}

/** @param {View} view @param {Handles} handles */
export function turns(view, handles) {
  const { turn, turns, phase, arrivals, sections } = view.record;
  // Before, between and after the turns, the phase in hand is not one of a turn's.
  const phases = view.record.phases.includes(phase) ? view.record.phases : [phase, ...view.record.phases];
  /** @param {number} index @param {number} now */
  const tense = (index, now) => (index < now ? "past" : index === now ? "now" : "due");
  const boxes = range(1, turns).map((each) =>
    h(`span.turn-box.${tense(each, turn)}`, null, String(each), arrivals.includes(each) && h("sup", null, "+")),
  );
  const rows = phases.map((each, index) => {
    const when = tense(index, phases.indexOf(phase));
    return h(`p.phase.${when}`, null, icon(when === "past" ? "tick" : when === "now" ? "next" : "dot"), each);
  });
  return [
    h("h1", null, turnWords(turn, turns)),
    h(".wrap", null, boxes),
    arrivals.length > 0 && h("p.small", null, "A plus marks a turn with arrivals."),
    h(".card", null, rows),
    listings(sections, handles),
    tools(view, ["correct-turn", "correct-ledger"], handles),
  ];
}

/** @param {View} view @param {Handles} handles */
export function score(view, handles) {
  const { final, history, measure, sides } = view.score;
  const title = `${measure.charAt(0).toUpperCase()}${measure.slice(1)} at the end of each turn`;
  return [
    final ? finalCard(view) : standing(view),
    tools(view, ["correct-score"], handles),
    history.length > 0 && h(".card", null, heading(title), scoreChart(view.score, view.record.turns)),
    listings(
      sides.map(({ name, entries }) => ({ title: name, entries })),
      handles,
    ),
  ];
}

/** @param {View} view */
export function dice(view) {
  const cards = view.dice.tallies.map(({ side, hosted, real }) => {
    const charts = [histogram("Rolled by Hexsight", hosted), histogram("Real dice", real)].filter(Boolean);
    return h(
      ".card",
      null,
      h("h2", null, sideName(view, side)),
      charts.length ? charts : h("p.muted", null, "No rolls yet."),
    );
  });
  return [cards, h("p.small", null, "The dashed line is an even share. Undone rolls count too.")];
}

/** @param {View} view */
const standing = (view) => h(".card", null, prose("h2", view.score.verdict), totals(view));

/** @param {View} view */
export function finalCard(view) {
  const over = h("p.muted", null, "The game is over");
  return h(".card.notice.final", { key: "final" }, icon("cup"), over, prose("h1", view.score.verdict), totals(view));
}

/** @param {View} view */
export function entries({ supply, record, sections, score }) {
  return [...supply, ...record.sections, ...sections, ...score.sides].flatMap((section) => section.entries);
}

/** @param {Section[]} sections @param {Handles} handles */
export function listings(sections, handles) {
  return sections
    .filter((section) => section.entries.length)
    .map(({ title, entries }) => [
      prose("h3", title),
      h(
        ".listing",
        null,
        entries.map((each) => entry(each, handles)),
      ),
    ]);
}

/** @param {Entry} line @param {Handles} handles */
function entry(line, { pointed, point }) {
  const content = [
    line.tone !== "info" && icon(TONE_ICONS[line.tone]),
    h("span.words", null, line.text),
    filled("strong", line.value),
  ];
  const props = line.marks.length ? { "aria-pressed": same(line, pointed), onclick: () => point(line) } : null;
  return h(
    `.row.${line.tone}`,
    null,
    h(props ? "button.item" : ".item", props, content),
    citation(line.case, line.text),
  );
}

/** The larger figure is not lit, since in some games it can lose. @param {View} view */
export const totals = (view) =>
  h(
    ".stats",
    null,
    view.score.sides.map((side) => stat(side.name, String(side.points ?? "?"))),
  );

/** @param {View} view @param {string[]} verbs @param {Handles} handles */
const tools = (view, verbs, { use }) =>
  view.tools.filter(({ verb }) => verbs.includes(verb)).map(({ verb, label }) => button(label, () => use(verb)));
