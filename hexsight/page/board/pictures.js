// The owner's photographs, for the canvas.

import { fileAddress } from "../host.js";

const RETRY = 3000;

export class Pictures {
  /** @type {Map<string, HTMLImageElement>} */
  #images = new Map();

  /** @param {() => void} onArrival */
  constructor(onArrival) {
    this.onArrival = onArrival;
  }

  /** Null until it has come, and the drawing shows meanwhile. @param {string | undefined} hash */
  get(hash) {
    if (!hash) return null;
    let image = this.#images.get(hash);
    if (!image) {
      image = new Image();
      image.onload = this.onArrival;
      image.onerror = () => setTimeout(() => this.#images.delete(hash), RETRY);
      image.src = fileAddress(hash);
      this.#images.set(hash, image);
    }
    return image.complete && image.naturalWidth ? image : null;
  }
}
