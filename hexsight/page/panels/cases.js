// Our wording of the rules that case numbers name.

import { h } from "../dom.js";
import { prose } from "./parts.js";

/** @param {Rulebook} book @param {string[]} cases */
export function wordings(book, cases) {
  const cards = cases.map((number) => {
    const found = nearest(book, number);
    const { title, text } = book.cases[found] ?? {
      text: "Hexsight has no wording of this rule. Look it up in your rulebook.",
    };
    const gap = `Case ${number} has no wording of its own, so this is the rule that it belongs to.`;
    const name = h("h2", null, found ? `${found} ${title}` : number);
    return h(".card", null, name, prose("p", text), found && found !== number && h("p.small", null, gap));
  });
  return [cards, h("p.small", null, "These are our own short words. The printed rulebook decides.")];
}

/** The case itself, or else the one that it falls under: 7.42, then 7.4, then 7.0. @param {Rulebook} book @param {string} number */
function nearest(book, number) {
  const [section, digits] = number.split(".");
  const wider = [...digits].map((_, dropped) => `${section}.${digits.slice(0, digits.length - dropped)}`);
  return [...wider, `${section}.0`].find((each) => book.cases[each]) ?? "";
}
