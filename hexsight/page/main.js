// The way in: the code if it is needed, then a game, then the seats, then the table. The address says which game, so
// a reload returns to it. The host's QR code is `/#code=123456&game=ID`.

import { redraw, show } from "./dom.js";
import { explain, join, knock, LOBBY, lobby, Refused, UNKNOWN_TOKEN } from "./host.js";
import { Link } from "./link.js";
import { deviceName, keep, recall } from "./memory.js";
import { button } from "./panels/parts.js";
import { codePage, gamesPage, page, seatsPage } from "./screens/entrance.js";
import { phone } from "./screens/panel.js";
import { IN_THE_APP, Table } from "./screens/table.js";
import { seatsHeld } from "./views.js";

const PATIENCE = 8000;
const REVOKED = "The host has revoked this device, or no longer knows it. To come back, ask for the new code.";

/** @type {Link | null} */
let link = null;
/** Exported for the tests, which read its view. @type {Table | null} */
export let table = null;

async function arrive() {
  const wanted = new URLSearchParams(location.hash.slice(1));
  const [code, game] = [wanted.get("code"), wanted.get("game") ?? ""];
  leave(game);
  try {
    // A second scan must not make this a new device, which would hold no seat.
    if (!(await knock(LOBBY, PATIENCE))) await enter(game);
    else if (code) await tryCode(code, game);
    else askForCode(game, "");
  } catch (error) {
    stranded(error);
  }
}

/** It also takes the code out of the address. @param {string} game Where the device is going. */
function leave(game) {
  table?.close();
  link?.close();
  link = table = null;
  history.replaceState(null, "", addressOf(game));
}

/** @param {string} game */
const addressOf = (game) => (game ? `#${new URLSearchParams({ game })}` : location.pathname);

/** @param {unknown} error */
function stranded(error) {
  show(() => page("Not at the table", "", explain(error), button("Try again", arrive, { class: "primary" })));
}

/** @param {string} game @param {string} trouble */
function askForCode(game, trouble) {
  show(() => codePage(trouble, (code) => tryCode(code, game)));
}

/** @param {string} code @param {string} game */
async function tryCode(code, game) {
  try {
    await join({ code, device: deviceName() });
    if (await knock(LOBBY, PATIENCE)) throw new Refused("This browser refuses cookies, and Hexsight needs one.");
    await enter(game);
  } catch (error) {
    askForCode(game, explain(error));
  }
}

/** With no game named, the host's only one is meant. @param {string} game */
async function enter(game) {
  const games = game ? [{ id: game }] : (await lobby()).games;
  await (games.length > 1 ? listGames("") : visit(games[0]?.id ?? LOBBY));
}

/** @param {string} trouble */
async function listGames(trouble) {
  leave("");
  try {
    const listing = await lobby();
    show(() => gamesPage(listing, trouble, visit, () => visit(LOBBY)));
  } catch (error) {
    stranded(error);
  }
}

/** @param {string} game */
async function visit(game) {
  leave(game);
  show(() =>
    page(
      "Joining…",
      "",
      "",
      button("Cancel", () => listGames("")),
    ),
  );
  const before = recall(`seats ${game}`, /** @type {string[] | null} */ (null));
  const joined = new Link(game, before ?? []);
  link = joined;
  joined.onRefused = (refusal) => {
    if (refusal.status !== UNKNOWN_TOKEN) return listGames(refusal.message);
    leave(game);
    askForCode(game, REVOKED);
  };
  await joined.entered;
  const { seats, tools } = joined.view;
  // The lobby has no seats either, but it has nothing to undo.
  if (!seats.length && tools.length) await listGames(IN_THE_APP);
  else if (!seats.length || seatsHeld(joined.view).length || before?.length === 0) play(joined);
  else chooseSeats(joined);
}

/** @param {Link} joined */
function chooseSeats(joined) {
  /** @type {string[]} */
  let awaited = [];
  let trouble = "";
  /** @param {string[]} seats */
  const sit = async (seats) => {
    awaited = [];
    const { refusal } = await joined.sit(seats);
    if (!refusal.length) return play(joined);
    [awaited, trouble] = [seats, refusal.map((note) => note.text).join(" ")];
    redraw();
  };
  joined.onChange = () => {
    const lacking = joined.view.seats.filter((seat) => awaited.includes(seat.id) && !seat.mine);
    const kept = lacking.filter((seat) => seat.holder && !seat.asked);
    if (awaited.length && !lacking.length)
      play(joined); // their holder has handed them over
    else if (kept.length) trouble = kept.map((seat) => `${seat.holder} keeps the ${seat.name} seat.`).join(" ");
    redraw();
  };
  table?.close();
  table = null;
  show(() => seatsPage(joined.view, joined.online, trouble, sit, () => listGames("")));
}

/** @param {Link} joined */
function play(joined) {
  const laid = new Table(joined, {
    changeSeats: () => chooseSeats(joined),
    toLobby: () => location.assign(addressOf(LOBBY)), // so that the browser's Back returns to the game
    leave: () => listGames(""),
    goto: visit,
  });
  joined.onChange = () => {
    keep(`seats ${joined.game}`, seatsHeld(joined.view));
    laid.viewChanged();
    redraw();
  };
  joined.onChange();
  table = laid;
  document.title = `${joined.view.title} · Hexsight`;
  show(() => laid.render());
}

addEventListener("hashchange", arrive);
addEventListener("keydown", (event) => {
  table?.key(event);
  redraw();
});
phone.addEventListener("change", redraw);
arrive();
