// A screen is a function that describes its elements, and `redraw` brings the document into line with it.
// Elements are kept where they can be, so focus, scrolling and a touch under way survive. Nothing here parses markup.

/**
 * @typedef {{tag: string, props: Props, children: (Part | string)[]}} Part
 * @typedef {Part | string | false | null | undefined} Child
 * @typedef {Child | Children[]} Children
 * @typedef {Record<string, any>} Props Attributes and `on…` listeners, and also:
 *   `key`, which tells siblings apart; `css`, custom properties; `value`, which yields to whoever is typing;
 *   `guarded`, deaf at first to the second half of a double tap; and `update`, called with the element each time.
 */

const DOUBLE_TAP = 600;
const SVG_TAGS = new Set(["svg", "path", "polygon", "polyline", "circle", "rect", "text"]);

/** @type {WeakMap<Node, Part>} */
const described = new WeakMap();
/** @type {() => Children} */
let screen = () => null;
let due = false;

/**
 * @param {string} selector A tag, then any classes: "button.chip". With no tag it is a div.
 * @param {Props | null} [props]
 * @param {Children[]} children
 * @returns {Part}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const named = [...classes, props?.class].filter(Boolean).join(" ");
  return { tag: tag || "div", props: { ...props, class: named || null }, children: flat(children) };
}

/** @param {() => Children} next */
export function show(next) {
  screen = next;
  redraw();
}

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    /** @type {(() => void)[]} */
    const updates = [];
    fill(document.body, flat([screen()]), updates);
    for (const update of updates) update();
  });
}

/** @param {Children[]} children @returns {(Part | string)[]} */
export function flat(children) {
  return children.flatMap((child) => (Array.isArray(child) ? flat(child) : child || []));
}

/** @param {Part | string | undefined} part */
function identity(part) {
  return typeof part === "object" ? `${part.tag} ${part.props.key ?? part.props.class?.split(" ")[0]}` : "";
}

/** @param {Element} parent @param {(Part | string)[]} parts @param {(() => void)[]} updates */
function fill(parent, parts, updates) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const name = node instanceof Text ? "" : identity(described.get(node)) || "foreign";
    spare.set(name, spare.get(name) ?? []);
    spare.get(name)?.push(node);
  }
  const nodes = parts.map((part) => spare.get(identity(part))?.pop() ?? create(part));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  nodes.forEach((node, index) => {
    const part = parts[index];
    if (typeof part !== "string") patch(/** @type {HTMLElement} */ (node), part, updates);
    else if (node.textContent !== part) node.textContent = part;
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  });
}

/** @param {Part | string} part @returns {ChildNode} */
function create(part) {
  if (typeof part === "string") return new Text();
  if (SVG_TAGS.has(part.tag)) return document.createElementNS("http://www.w3.org/2000/svg", part.tag);
  const element = document.createElement(part.tag);
  if (part.props.guarded) {
    element.setAttribute("aria-disabled", "true");
    setTimeout(() => element.removeAttribute("aria-disabled"), DOUBLE_TAP);
  }
  return element;
}

/** @param {HTMLElement} element @param {Part} part @param {(() => void)[]} updates */
function patch(element, part, updates) {
  const before = described.get(element);
  if (before === part) return;
  described.set(element, part);
  for (const name of Object.keys({ ...before?.props, ...part.props })) {
    const value = part.props[name];
    if (name === "update") updates.push(() => value?.(element));
    else if (name === "value") setValue(/** @type {HTMLInputElement} */ (element), value ?? "");
    else if (value !== before?.props[name]) set(element, name, value);
  }
  fill(element, part.children, updates);
}

/** @param {HTMLInputElement} input @param {string} value */
function setValue(input, value) {
  if (input !== document.activeElement && input.value !== value) input.value = value;
}

/** @param {HTMLElement} element @param {string} name @param {any} value */
function set(element, name, value) {
  if (name === "key" || name === "guarded") return;
  if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
  else if (name === "css") for (const each in value) element.style.setProperty(`--${each}`, value[each]);
  else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/** @param {Event} event */
function dispatch(event) {
  const element = /** @type {Element} */ (event.currentTarget);
  if (element.hasAttribute("aria-disabled")) return;
  // Safari gives a tapped button no focus, so the keyboard would stay up.
  if (event.type === "click" && element.matches("button")) typingIn()?.blur();
  described.get(element)?.props[`on${event.type}`]?.(event);
  redraw();
}

/** The entry that has the keyboard, if one has. */
export function typingIn() {
  const element = document.activeElement;
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement ? element : null;
}
