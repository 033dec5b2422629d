// Stepping through a game's past, by action or by turn. The game itself goes on untouched.

import { h, redraw } from "../dom.js";
import { explain, past } from "../host.js";
import { clamp } from "../lists.js";
import { filled, heading, iconButton, notes, turnWords } from "../panels/parts.js";
import { finalCard } from "../panels/records.js";
import { workingCard } from "../panels/working.js";
import { MapPane } from "./map.js";

/** @import { Link } from "../link.js" */
/** @import { Icon } from "../panels/icons.js" */
/** @import { Sheet } from "./sheets.js" */

/** @param {Link} link @returns {Sheet} */
export function replaySheet(link) {
  const map = new MapPane(link.view);
  /** @type {View | null} */
  let shown = null;
  let [trouble, moves] = ["", Promise.resolve()];

  /** @param {number} revision */
  const turnAt = async (revision) => (await past(link.game, revision)).record.turn;

  /** The first revision that has reached a turn, or else `last`. @param {number} turn @param {number} first @param {number} last */
  const startOf = async (turn, first, last) => {
    let [low, high] = [first, last];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      [low, high] = (await turnAt(middle)) >= turn ? [low, middle] : [middle + 1, high];
    }
    return low;
  };

  /** One move at a time, so that each starts where the last one ended. @param {(now: number) => number | Promise<number>} where */
  const go = (where) => {
    moves = moves.then(async () => {
      try {
        const revision = await where((shown ?? link.view).revision);
        [shown, trouble] = [await past(link.game, clamp(revision, 0, link.view.revision)), ""];
      } catch (error) {
        trouble = explain(error);
      }
      redraw();
    });
  };

  /** @type {[string, Icon, string, Parameters<typeof go>[0]][]} */
  const controls = [
    ["PageUp", "first", "The turn before", async (now) => now && startOf(await turnAt(now - 1), 0, now - 1)],
    [",", "back", "The step before", (now) => now - 1],
    [".", "next", "The next step", (now) => now + 1],
    ["PageDown", "last", "The next turn", async (now) => startOf((await turnAt(now)) + 1, now, link.view.revision)],
  ];

  const body = () => {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const revision = +target.value;
      target.blur();
      go(() => revision);
    };
    const slider = {
      type: "range",
      "aria-label": "Step",
      max: link.view.revision,
      value: String(shown?.revision),
      onchange,
    };
    const buttons = controls.map(([, name, label, where]) => iconButton(name, label, () => go(where)));
    const panel = h(
      "section.panel",
      null,
      h(".body", null, filled("p.trouble", trouble), shown && story(shown, link.view.revision)),
      h(".footer", null, h("input.slider", slider), h(".buttons.even", null, buttons)),
    );
    return h(".frame", null, shown?.board && h(".map-side", null, map.render(shown, shown.prompt.marks)), panel);
  };

  go((now) => now);
  /** @param {string} name */
  const key = (name) => {
    for (const [shortcut, , , where] of controls) if (shortcut === name) go(where);
  };
  return { title: "Step through the game", look: "whole", body, key };
}

/** @param {View} view @param {number} last */
function story(view, last) {
  const working = view.prompt.working ?? view.working;
  return [
    heading(`${turnWords(view.record.turn, view.record.turns)} · Step ${view.revision} of ${last}`),
    h("h2", null, view.record.phase),
    notes(view.prompt.notes),
    view.score.final ? finalCard(view) : working && workingCard(working),
  ];
}
