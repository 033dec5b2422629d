// The bar above the table, and the die that is thrown over it.

import { h } from "../dom.js";
import { same } from "../lists.js";
import { die, icon } from "../panels/icons.js";
import { dotted, filled, iconButton, sideName, turnWords } from "../panels/parts.js";
import { totals } from "../panels/records.js";
import { isWatching } from "../views.js";
import { phone } from "./panel.js";

/** @import { Icon } from "../panels/icons.js" */
/** @import { Table } from "./table.js" */

/** Where the game stands, and the buttons that are always at hand. @param {Table} table */
export function bar(table) {
  const { view, online } = table.link;
  const { record } = view;
  const seat = view.seats.find((each) => each.id === view.seat);
  const phase = record.phase || view.title;
  const standing = dotted(
    record.turn && turnWords(record.turn, phone.matches ? 0 : record.turns),
    view.seats.length && (seat ? `You are ${seat.name}` : "You are watching"),
    !phone.matches && view.title !== phase && view.title,
  );
  /** @param {string} verb */
  const usable = (verb) => view.tools.some((form) => form.verb === verb && form.ready);
  /** @param {Icon} name @param {string} label @param {() => void} onclick */
  const tool = (name, label, onclick, disabled = false) =>
    h("button.push.quiet", { key: name, "aria-label": label, onclick, disabled }, icon(name), h("span", null, label));
  return h(
    "header.bar",
    { css: { seat: seat?.colour ?? "var(--control)" } },
    iconButton("menu", "Menu", () => table.openMenu(), { class: "quiet" }),
    h(
      ".lines",
      null,
      h("strong", null, phase),
      online ? filled("span.small", standing) : h("span.offline", { role: "status" }, "Offline · reconnecting"),
    ),
    isWatching(view) && !phone.matches && totals(view),
    seat && view.board && tool("camera", "Photo", () => table.pick("shot")),
    // Redo comes and goes on the far side of Undo, so that a second tap on Undo never meets it.
    usable("redo") && tool("redo", "Redo", () => table.use("redo")),
    seat && tool("undo", "Undo", () => table.use("undo"), !usable("undo")),
  );
}

/** Who rolled what, and the result if the roll has settled a combat. @param {View} before @param {View} view */
export function thrown(before, view) {
  const [roll, combat] = [view.dice.newest, view.working];
  if (!roll || same(roll, before.dice.newest)) return null;
  const settled = combat && !same(combat, before.working) && combat.die === roll.die;
  const who = `${sideName(view, roll.side) || "Hexsight"} rolled ${roll.die}${roll.real ? " on a real die" : ""}`;
  const words = h(".lines", null, h("strong", null, who), settled && h("span", null, combat.result));
  return h(
    ".toast.throw",
    { key: `roll ${roll.number}`, role: "status", class: !roll.real && "tumbling" },
    die(roll.die),
    words,
  );
}
