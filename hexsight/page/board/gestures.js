// Fingers, a mouse and a wheel, as taps, holds, drags, pinches and twists. Points are in the element's own pixels.

import { along, distance } from "./shapes.js";

/**
 * @typedef {object} Hands
 * @property {(at: Point) => void} tap
 * @property {(at: Point) => void} hold
 * @property {(from: Point, to: Point, zoom: number) => void} drag
 * @property {(quarters: number) => void} twist
 */

const SLOP = 10;
const HOLD = 500;
const TWIST = Math.PI / 3;

/** @param {HTMLElement} element @param {Hands} hands */
export function listen(element, hands) {
  /** @type {Map<number, Point>} */
  const fingers = new Map();
  let [mayBeTap, holding, twisted] = [false, 0, 0];

  /** @param {MouseEvent} event @returns {Point} */
  const place = (event) => {
    const { left, top } = element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const noTap = () => {
    mayBeTap = false;
    clearTimeout(holding);
  };
  /** @param {Point} at */
  const hold = (at) => {
    noTap();
    hands.hold(at);
  };

  element.addEventListener("pointerdown", (event) => {
    const at = place(event);
    if (event.button === 2) return hold(at);
    element.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at);
    noTap();
    [mayBeTap, twisted] = [fingers.size === 1, 0];
    if (mayBeTap) holding = setTimeout(() => hold(at), HOLD);
  });
  element.addEventListener("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), place(event)];
    if (!from || (mayBeTap && distance(from, to) < SLOP)) return;
    noTap();
    fingers.set(event.pointerId, to);
    const other = [...fingers.values()].find((finger) => finger !== to);
    if (!other) return hands.drag(from, to, 1);
    hands.drag(
      along(from, other, 0.5),
      along(to, other, 0.5),
      (distance(to, other) || 1) / (distance(from, other) || 1),
    );
    twisted += angleAt(other, from, to);
    if (Math.abs(twisted) > TWIST) {
      hands.twist(Math.sign(twisted));
      twisted -= (Math.sign(twisted) * Math.PI) / 2;
    }
  });
  for (const ending of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(ending, (event) => {
      const at = fingers.get(event.pointerId);
      if (at && mayBeTap && ending === "pointerup") hands.tap(at);
      fingers.delete(event.pointerId);
      noTap();
    });
  }
  element.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    hands.drag(place(event), place(event), Math.exp(-pixels / (event.ctrlKey ? 100 : 500)));
  });
  // No menu at a hold. No click after a tap either: it would land on whatever the tap has opened under the finger.
  for (const name of ["contextmenu", "touchend"]) {
    element.addEventListener(name, (event) => event.cancelable && event.preventDefault());
  }
}

/** Clockwise, from one point to another as seen from a pivot. @param {Point} pivot @param {Point} from @param {Point} to */
function angleAt([x, y], from, to) {
  const [ax, ay, bx, by] = [from[0] - x, from[1] - y, to[0] - x, to[1] - y];
  return Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
}
