// How a combat comes out: the strengths, the odds, the table with its column lit, and each reason.

import { h } from "../dom.js";
import { die } from "./icons.js";
import { dieField } from "./keypad.js";
import { dotted, filled, heading, notes, prose, stat } from "./parts.js";

/** @param {Working} working */
export function workingCard(working) {
  const column = headingOf(working, working.column);
  return h(
    ".card.working",
    { key: "working" },
    heading(working.title),
    h(
      ".stats",
      null,
      strengths(working).map(([name, value]) => stat(name, value)),
      stat("Column", column || "?", Boolean(column)),
      working.die !== null && stat("Die", die(working.die)),
    ),
    prose("p.outcome", working.result),
    oddsBars(working),
    prose("p.small", working.outlook.join(" ")),
    working.columns.length > 0 && (working.column ?? working.unshifted) !== null && table(working),
    notes(working.reasons),
  );
}

/** The prompt's combat, if it has a column and this seat has only to roll or to wait. @param {Prompt} prompt */
export function awaitingDie({ working, forms }) {
  const picking = forms.length > 0 && !forms.some(dieField);
  return working && working.column !== null && working.die === null && !picking ? working : null;
}

/** For beside the button that commits to it, since on a phone the card is out of sight. @param {Working} working */
export function workingLine(working) {
  if (working.attack === null && working.defense === null) return "";
  const column = headingOf(working, working.column);
  return dotted(...strengths(working).map((pair) => pair.join(" ")), column && `Column ${column}`);
}

/** A bar for each table. @param {Working} working */
export function oddsBars(working) {
  return working.odds.map((odds) => {
    const bar = oddsBar(odds);
    return bar && h(".lines", null, heading(odds.title), bar);
  });
}

/** To scale, but that a rare result is as wide as its name. @param {Odds} odds */
export function oddsBar({ chances }) {
  const segments = chances
    .filter(({ share }) => share > 0)
    .map(({ result, share, tone }) =>
      h(`span.chance.${tone}`, { css: { share } }, h("strong", null, result), percent(share)),
    );
  return filled(".odds", segments);
}

/** A column that has been found without a defense owes nothing to it. @param {Working} working */
function strengths({ attack, defense, column }) {
  /** @param {number | null} strength */
  const known = (strength) => (strength === null ? "?" : String(+strength.toPrecision(6)));
  const both = [
    ["Attack", known(attack)],
    ["Defense", known(defense)],
  ];
  return defense === null && column !== null ? both.slice(0, 1) : both;
}

/** @param {Working} working */
function table(working) {
  const { columns, rows, column, unshifted } = working;
  /** @param {number} index */
  const look = (index) => (index === column ? "lit" : index === unshifted && "unshifted");
  const head = columns.map((_, index) => h("th", { class: look(index) }, breakable(headingOf(working, index))));
  const body = rows.map((row, face) =>
    h(
      "tr",
      { class: face + 1 === working.die && "rolled" },
      h("th", null, String(face + 1)),
      row.map((cell, index) => h("td", { class: look(index) }, cell)),
    ),
  );
  const [before, after] = [headingOf(working, unshifted), headingOf(working, column)];
  return [
    h(".results", null, h("table", null, h("tbody", null, h("tr", null, h("th"), head), body))),
    filled(
      "p.small",
      dotted(working.table, before && after && before !== after && `shifted from ${before} to ${after}`),
    ),
  ];
}

/** @param {string} text */
const breakable = (text) => text.split(",").map((piece, index) => (index ? [",", h("wbr"), piece] : piece));

/** A phone has no room for "7-1, 8-1, 9-1". @param {Working} working @param {number | null} column */
function headingOf(working, column) {
  const text = working.columns[column ?? -1] ?? "";
  const [first, ...others] = text.split(", ");
  return others.length > 1 ? `${first} to ${others.at(-1)}` : text;
}

/** Rounding must not make a result look impossible, or certain. @param {number} share */
function percent(share) {
  return share < 0.01 ? "<1%" : share > 0.99 && share < 1 - 1e-9 ? ">99%" : `${Math.round(share * 100)}%`;
}
