// A device's side of the socket, as in protocol/client.py. A lost link is mended quietly: the device takes its seats
// again and repeats whatever was unanswered under the same id, so a request just takes longer and acts once.

import { knock, LARGEST_MESSAGE, Refused, route, VERSION } from "./host.js";
import { same } from "./lists.js";
import { deviceName } from "./memory.js";
import { seatsHeld, updated } from "./views.js";

// In milliseconds. A link that dies without a word is replaced after IDLE and SUSPECT, and a TICK or two.
const TICK = 150;
const IDLE = 500;
const SUSPECT = 700;
const OFFLINE = 2500;
const OPENING = 1250;
const GREETING = 20000;
const KNOCKING = 450;
/** Browsers delay new sockets by seconds once many have failed. After so many, only an answered knock starts one. */
const BLIND_DIALS = 4;
const WAKINGS = ["online", "pageshow", "visibilitychange"];
/** @type {Reply} */
const TOO_LARGE = {
  kind: "reply",
  id: "",
  refusal: [{ case: "", text: `That is larger than the limit of ${LARGEST_MESSAGE / 1e6} MB.` }],
  overridable: false,
  form: null,
  goto: "",
  download: null,
};

export class Link {
  /** It is there once `entered` has resolved. */
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  online = false;
  /** Follows each change of `view` or `online`. */
  onChange = () => {};
  /** Only a host that turns the device away ends a link. @type {(refusal: Refused) => void} */
  onRefused = () => {};
  /** @type {WebSocket | null} */
  #socket = null;
  /** A new socket. The old one is kept until it has brought a view, in case the host was only busy. @type {WebSocket | null} */
  #relief = null;
  /** @type {Map<string, {text: string, answer: (reply: Reply) => void}>} */
  #unanswered = new Map();
  #heardAt = 0;
  #pingedAt = 0;
  #dialledAt = 0;
  #knockedAt = 0;
  /** Since the host was last heard. */
  #dials = 0;
  #closed = new AbortController();
  #enter = () => {};

  /** @param {string} game @param {string[]} seats To take, if nobody else has. */
  constructor(game, seats) {
    this.game = game;
    this.seats = seats;
    /** @type {Promise<void>} */
    this.entered = new Promise((resolve) => {
      this.#enter = resolve;
    });
    this.timer = setInterval(() => this.#tick(), TICK);
    for (const waking of WAKINGS) addEventListener(waking, () => this.#wake(), { signal: this.#closed.signal });
    this.#dial();
  }

  close() {
    this.#closed.abort();
    clearInterval(this.timer);
    hangUp(this.#socket);
    hangUp(this.#relief);
    this.#socket = this.#relief = null;
    this.online = false;
  }

  /** @param {string[]} seats */
  sit = (seats) => this.#ask({ kind: "sit", id: newId(), seats, device: deviceName() });

  /** @param {Action} action */
  preview = (action) => this.#ask({ kind: "preview", id: newId(), action });

  /** @param {Action} action */
  act = (action) => this.#ask({ kind: "act", id: newId(), revision: this.view.revision, action });

  /** @param {Sit | Preview | Act} message @returns {Promise<Reply>} */
  #ask(message) {
    const text = JSON.stringify(message);
    // The host would hang up, and it would be sent again on each new link.
    if (new Blob([text]).size > LARGEST_MESSAGE) return Promise.resolve({ ...TOO_LARGE, id: message.id });
    this.#socket?.send(text);
    return new Promise((answer) => this.#unanswered.set(message.id, { text, answer }));
  }

  #tick() {
    const now = performance.now();
    if (this.#socket && !this.#pingedAt && now - this.#heardAt > IDLE) this.#ping();
    const silence = this.#pingedAt ? now - this.#pingedAt : 0;
    if (silence > OFFLINE) this.#setOnline(false);
    const isThrough = this.#relief?.readyState === WebSocket.OPEN;
    if (now - this.#dialledAt > (isThrough ? GREETING : OPENING)) this.#giveUp();
    if (isThrough || (this.#socket && silence <= SUSPECT)) return;
    // A knock may hang on a connection that died with the link, so the first sockets do not wait for one.
    if (this.#dials && now - this.#knockedAt > KNOCKING) this.#knock();
    if (!this.#relief && this.#dials < BLIND_DIALS && now - this.#dialledAt > KNOCKING) this.#dial();
  }

  /** A script cannot see the pings of the WebSocket protocol. */
  #ping() {
    this.#pingedAt = performance.now();
    this.#socket?.send(JSON.stringify({ kind: "ping", id: "ping" }));
  }

  /** After a sleep the old socket is probably dead, so a new one races it. */
  #wake() {
    if (document.hidden || this.#relief) return;
    this.#ping();
    this.#dial();
  }

  /** A plain request, which also learns why a host turns the device away. */
  async #knock() {
    this.#knockedAt = performance.now();
    const refusal = await knock(this.game, OPENING).catch(() => undefined);
    if (refusal === undefined || this.#closed.signal.aborted) return;
    if (refusal) this.#end(refusal);
    else if (this.#dials && !this.#relief) this.#dial();
  }

  #dial() {
    const socket = new WebSocket(location.origin.replace("http", "ws") + route(this.game, "socket"));
    /** @type {View | null} */
    let view = null;
    this.#relief = socket;
    this.#dialledAt = performance.now();
    this.#dials += 1;
    socket.onopen = () => socket.send(JSON.stringify({ kind: "hello", version: VERSION, reuses: true }));
    socket.onclose = () => this.#giveUp();
    // Its view is held back until the seats are taken, so that a player who returns never sees a spectator's.
    socket.onmessage = ({ data }) => {
      const message = /** @type {FromHost} */ (JSON.parse(data));
      if (message.kind === "reply" && !message.id) return this.#end(refusalIn(message));
      view = updated(/** @type {View} */ (view), message);
      const seats = view.seats.filter((seat) => seat.mine || (!seat.holder && this.seats.includes(seat.id)));
      if (message.kind === "reply" || seats.every((seat) => seat.mine)) this.#adopt(socket, view);
      else if (message.kind === "whole") {
        socket.send(
          JSON.stringify({ kind: "sit", id: newId(), seats: seats.map(({ id }) => id), device: deviceName() }),
        );
      }
    };
  }

  #giveUp() {
    hangUp(this.#relief);
    this.#relief = null;
  }

  /** @param {WebSocket} socket @param {View} view */
  #adopt(socket, view) {
    hangUp(this.#socket);
    this.#socket = socket;
    this.#relief = null;
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => {
      this.#socket = null;
      this.#setOnline(false);
    };
    for (const { text } of this.#unanswered.values()) socket.send(text);
    this.#hear({ kind: "whole", view: same(view, this.view) ? this.view : view });
    this.#enter();
  }

  /** @param {FromHost} message */
  #hear(message) {
    this.#giveUp();
    this.#dials = 0;
    this.#heardAt = performance.now();
    this.#pingedAt = 0;
    if (message.kind !== "reply") {
      this.view = updated(this.view, message);
      this.seats = seatsHeld(this.view);
      this.online = true;
      return this.onChange();
    }
    this.#setOnline(true);
    // Replies come in order, so one to a message that could not be read is for the oldest.
    const id = message.id || [...this.#unanswered.keys()][0];
    this.#unanswered.get(id)?.answer(message);
    this.#unanswered.delete(id);
  }

  /** @param {boolean} online */
  #setOnline(online) {
    if (online === this.online) return;
    this.online = online;
    this.onChange();
  }

  /** @param {Refused} refusal */
  #end(refusal) {
    this.close();
    this.onRefused(refusal);
  }
}

/** @param {WebSocket | null} socket */
function hangUp(socket) {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
}

/** @param {Reply} reply */
const refusalIn = (reply) => new Refused(reply.refusal.map((note) => note.text).join(" "));

/** Unlike `randomUUID`, this works over plain http. */
function newId() {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
