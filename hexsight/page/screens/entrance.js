// The pages on the way to a table: the code, the games and the seats.

import { h } from "../dom.js";
import { deviceName, keep, recall } from "../memory.js";
import { icon } from "../panels/icons.js";
import { button, dotted, filled, turnWords } from "../panels/parts.js";

/** @import { Children } from "../dom.js" */
/** @import { Icon } from "../panels/icons.js" */

/** @param {string} title @param {string} text @param {string} trouble @param {Children[]} body */
export function page(title, text, trouble, ...body) {
  const brand = h("p.brand", null, icon("hex"), "Hexsight");
  const problem = trouble && h("p.trouble", { role: "alert" }, trouble);
  return h("main.entrance", { key: title }, brand, h("h1", null, title), filled("p.muted", text), problem, body);
}

/** @param {string} trouble @param {(code: string) => Promise<void>} send */
export function codePage(trouble, send) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const entry = /** @type {HTMLFormElement} */ (event.target).code;
    await send(entry.value);
    // If the page is still here the code was refused, and the next one is typed over it.
    entry.focus();
    entry.select();
  };
  const code = { name: "code", "aria-label": "Join code", inputmode: "numeric", autocomplete: "off", required: true };
  const form = h("form.stack", { onsubmit }, h("input.entry.code", code), h("button.push.primary", null, "Join"));
  return page(
    "Join the table",
    "Type the code that is on the host's screen, or scan the square beside it.",
    trouble,
    form,
  );
}

/** @param {Lobby} lobby @param {string} trouble @param {(game: string) => void} goto @param {() => void} toLobby */
export function gamesPage({ name, games }, trouble, goto, toLobby) {
  const cards = games.map(({ id, name, game, scenario, turn, turns }) =>
    card("hex", name || game, dotted(name && game, scenario, turnWords(turn, turns)), () => goto(id)),
  );
  return page("Choose a game", name, trouble, cards, button("Start or resume a game", toLobby));
}

/** @param {View} view @param {boolean} online @param {string} trouble @param {(seats: string[]) => void} sit @param {() => void} leave */
export function seatsPage(view, online, trouble, sit, leave) {
  const seats = view.seats.map(({ id, name, colour, holder, mine }) => {
    const detail = mine ? "Yours" : holder ? `Held by ${holder}, who will be asked for it` : "Free";
    return card("flag", name, detail, () => sit([id]), colour);
  });
  const name = h("input.entry", {
    placeholder: deviceName(),
    maxlength: 40,
    autocomplete: "given-name",
    value: recall("name", ""),
    oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => keep("name", target.value),
  });
  return page(
    "Choose your side",
    online ? view.title : "Offline · reconnecting",
    trouble,
    h("label.question", null, h("h3", null, "Your name, if you like"), name),
    seats,
    card("seat", "Every side", "Share this device, or play alone", () => sit(view.seats.map(({ id }) => id))),
    card("eye", "Just watch", "See the game without a seat, or put it on a TV", () => sit([])),
    button("Another game", leave, { class: "quiet" }),
  );
}

/** @param {Icon} name @param {string} text @param {string} detail @param {() => void} onclick */
function card(name, text, detail, onclick, tint = "var(--control)") {
  const words = h("span.lines", null, h("strong", null, text), h("span.small", null, detail));
  return h("button.choice", { key: text, css: { tint }, onclick }, icon(name), words, icon("next"));
}
