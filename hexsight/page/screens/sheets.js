// What covers the table: a sheet, the camera's picture, and the hand-over screen.

import { h, redraw } from "../dom.js";
import { call, explain, route } from "../host.js";
import { icon } from "../panels/icons.js";
import { button, iconButton, sideName } from "../panels/parts.js";

/** @import { Children } from "../dom.js" */
/** @import { Link } from "../link.js" */
/** @typedef {{title: string, body: () => Children, look?: string, key?: (name: string) => void, close?: () => void}} Sheet */

const LIVE_PAUSE = 500;

/** @param {Sheet} sheet @param {() => void} close */
export function sheetPart({ title, body, look }, close) {
  const onclick = (/** @type {Event} */ event) => event.target === event.currentTarget && close();
  const head = h("header", null, h("h2", null, title), iconButton("cross", "Close", close, { class: "quiet" }));
  const props = { role: "dialog", "aria-modal": true, "aria-label": title, class: look };
  return h(".scrim", { key: title, onclick }, h(".sheet", props, head, h(".body", null, body())));
}

/** The camera is asked for pictures only while this is open. @param {Link} link @returns {Sheet} */
export function liveSheet(link) {
  let [address, caption, open] = ["", "Asking the camera…", true];
  const watch = async () => {
    while (open) {
      try {
        const picture = await (await call(route(link.game, "camera"), { cache: "no-store" })).blob();
        URL.revokeObjectURL(address);
        [address, caption] = [URL.createObjectURL(picture), `The newest picture · ${link.view.camera}`];
      } catch (error) {
        caption = explain(error);
      }
      redraw();
      await new Promise((resume) => setTimeout(resume, LIVE_PAUSE));
    }
    URL.revokeObjectURL(address);
  };
  watch();
  return {
    title: "What the camera sees",
    look: "wide",
    body: () => [address && h("img.picture", { src: address, alt: "The table" }), h("p.small", null, caption)],
    close: () => {
      open = false;
    },
  };
}

/** The one seat that may look at a shared device now, or "" if all may. @param {View} view */
export function keeperOf({ seats, seat, prompt }) {
  return seats.filter((each) => each.mine).length > 1 && prompt.secret && prompt.forms.length ? seat : "";
}

/** @param {View} view @param {() => void} lift */
export function curtain(view, lift) {
  const name = sideName(view, keeperOf(view));
  const text = name
    ? "The next screen is secret. Everyone else looks away."
    : "The secret part is over, and everyone may look again.";
  return h(
    "main.entrance.curtain",
    { key: `curtain ${name}` },
    icon("eye"),
    h("h1", null, name ? `Hand the device to ${name}` : "Put the device back"),
    h("p.muted", null, text),
    button(name ? `I am ${name}` : "Carry on", lift, { class: "primary", guarded: true }),
  );
}
