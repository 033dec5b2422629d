// What this browser keeps between visits. The token is not here: it is in a cookie that scripts cannot read.

const DEVICES = { iPhone: "An iPhone", iPad: "An iPad", Android: "An Android device" };

/** For a browser that has been told to store nothing. @type {Map<string, unknown>} */
const forNow = new Map();

/** @template T @param {string} key @param {T} otherwise @returns {T} */
export function recall(key, otherwise) {
  try {
    return forNow.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  forNow.set(key, value);
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // It lasts until the page is closed.
  }
}

/** A guest need not type a name to be seated. */
export function deviceName() {
  const kind = Object.entries(DEVICES).find(([word]) => navigator.userAgent.includes(word));
  return recall("name", "").trim() || (kind ? kind[1] : "A browser");
}
