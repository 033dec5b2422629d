// Keeping a view current, and whose it is.

/** The fields of a view whose patches hold only the keys that changed. */
const MERGED = /** @type {const} */ (["counters", "faces", "tracing"]);

/** As in protocol/patches.py. @param {View} view @param {FromHost} message @returns {View} */
export function updated(view, message) {
  if (message.kind !== "changed") return message.kind === "whole" ? message.view : view;
  const merged = MERGED.filter((name) => name in message.patch).map((name) => {
    const entries = Object.entries({ ...view[name], .../** @type {object} */ (message.patch[name]) });
    return [name, Object.fromEntries(entries.filter(([, value]) => value !== null))];
  });
  return { ...read(view, { "~": message.patch }), ...Object.fromEntries(merged) };
}

/** As in protocol/reuse.py. @param {any} old @param {any} data @returns {any} */
function read(old, data) {
  const changes = data?.["~"];
  if (!changes) return data;
  if (Array.isArray(changes))
    return changes.map((item, at) => (Number.isInteger(item) ? old[item] : read(old[at], item)));
  const fields = Object.entries(changes).map(([name, value]) => [name, read(old[name], value)]);
  return { ...old, ...Object.fromEntries(fields) };
}

/** @param {View} view */
export const seatsHeld = (view) => view.seats.filter((seat) => seat.mine).map((seat) => seat.id);

/** The lobby has no seats, and so no spectators. @param {View} view */
export const isWatching = (view) => view.seats.length > 0 && !view.seat;
