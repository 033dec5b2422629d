// The routes of protocol/messages.py. The browser adds the cookie that joining has set.

import { redraw } from "./dom.js";

export const VERSION = 1;
export const LARGEST_MESSAGE = 500000;
export const LOBBY = "+lobby";
export const UNKNOWN_TOKEN = 401;
export const NO_SUCH_GAME = 404;
const RETRY = 1500;

export class Refused extends Error {
  /** @param {string} message @param {number} [status] */
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export function explain(error) {
  return error instanceof Refused ? error.message : "The host does not answer. Is this device on the same Wi-Fi?";
}

/** @param {string} game @param {string} tail */
export const route = (game, tail) => `/games/${encodeURIComponent(game)}/${tail}`;

/** @param {string} hash */
export const fileAddress = (hash) => `/files/${encodeURIComponent(hash)}`;

/** @param {string} path @param {RequestInit} [options] */
export async function call(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Refused(await response.text(), response.status);
  return response;
}

/** @returns {Promise<Lobby>} */
export const lobby = async () => (await call("/games", { cache: "no-store" })).json();

/** @param {Join} join */
export const join = (join) =>
  call("/join", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(join) });

/** @param {string} game @param {number} revision @returns {Promise<View>} */
export const past = async (game, revision) => (await call(route(game, `past/${revision}`))).json();

/**
 * A browser never says why a socket would not open, so its route is asked as an ordinary page.
 * @param {string} game @param {number} patience In milliseconds.
 * @returns {Promise<Refused | null>} Null if the socket would open. It rejects if the host does not answer.
 */
export async function knock(game, patience) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), patience);
  const response = await fetch(route(game, "socket"), { cache: "no-store", signal: giveUp.signal });
  const text = await response.text();
  return [UNKNOWN_TOKEN, NO_SUCH_GAME].includes(response.status) ? new Refused(text, response.status) : null;
}

/** The newest few of the JSON files that views name. @template T */
export class Fetched {
  /** @type {Map<string, T | null>} */
  #files = new Map();

  /** Null until it has come, which causes a redraw. @param {string} hash */
  get(hash) {
    if (hash && !this.#files.has(hash)) {
      this.#files.set(hash, null);
      for (const old of [...this.#files.keys()].slice(0, -3)) this.#files.delete(old);
      this.#fetch(hash).then(redraw);
    }
    return this.#files.get(hash) ?? null;
  }

  /** @param {string} hash */
  async #fetch(hash) {
    try {
      this.#files.set(hash, await (await call(fileAddress(hash))).json());
    } catch {
      await new Promise((resume) => setTimeout(resume, RETRY));
      this.#files.delete(hash);
    }
  }
}
