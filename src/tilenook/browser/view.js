// The one way to draw a State. A page describes its elements afresh each time, and `render` changes
// only what differs, so that the focus, what is typed and what is unfolded all stay.

/** @typedef {View | Node | string | number | false | null | undefined} Part */
/** @typedef {Part | Children[]} Children */
/** @typedef {Record<string, any>} Attributes */

class View {
  /** @param {string} tag @param {Attributes} attributes @param {Children[]} children */
  constructor(tag, attributes, children) {
    this.tag = tag;
    this.attributes = attributes;
    this.children = children;
  }
}

/** An element, as "tag" or "tag.class.class". Text only ever goes in as text.
 * @param {string} name
 * @param {(Attributes | Children)[]} parts Any attributes, and then its children. `onclick` and the like are listeners, and `--name` sets a style. */
export function el(name, ...parts) {
  const [tag = "", ...classes] = name.split(".");
  const attributes = /** @type {Attributes} */ (
    parts[0]?.constructor === Object ? parts.shift() : {}
  );
  const all = [...classes, attributes.class].filter(Boolean).join(" ");
  return new View(tag, { ...attributes, class: all || null }, /** @type {Children[]} */ (parts));
}

/** As `el`, but a real element, for a board that then changes it itself.
 * @param {string} name @param {(Attributes | Children)[]} parts */
export function h(name, ...parts) {
  const element = patch(undefined, el(name, ...parts));
  drawnFrom.delete(element);
  return /** @type {HTMLElement} */ (element);
}

/** @type {WeakMap<Node, View | null>} What each node was last drawn from. Text has null. */
const drawnFrom = new WeakMap();

/** @param {Element} parent @param {Children[]} children A real node among them is put in as it is. */
export function render(parent, ...children) {
  const old = [...parent.childNodes];
  const spare = old.filter((node) => drawnFrom.has(node)).values();
  const parts = /** @type {Part[]} */ (/** @type {unknown[]} */ (children).flat(9));
  const nodes = parts.map((part) =>
    part instanceof Node ? part : patch(spare.next().value, part),
  );
  const wanted = new Set(nodes);
  for (const node of old) if (!wanted.has(node)) node.remove();
  for (const [at, node] of nodes.entries())
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
}

/** @param {Node | undefined} node @param {Exclude<Part, Node>} part @returns {Node} */
function patch(node, part) {
  const before = node && drawnFrom.get(node);
  if (!(part instanceof View)) {
    // A part that is left out keeps its place as empty text, so that those after it keep theirs.
    const [text, shown] = [
      node instanceof Text ? node : new Text(),
      part || part === 0 ? `${part}` : "",
    ];
    if (text.data !== shown) text.data = shown;
    drawnFrom.set(text, null);
    return text;
  }
  const isSame = before?.tag === part.tag && before.attributes.id === part.attributes.id;
  const element = /** @type {any} */ (isSame ? node : create(part.tag));
  const old = isSame ? before.attributes : {};
  for (const name of Object.keys({ ...old, ...part.attributes })) {
    const value = part.attributes[name];
    if (name.startsWith("on") || name === "checked") element[name] = value ?? null;
    else if (value === old[name]) continue;
    else if (name === "value" && part.tag !== "progress") element.value = value ?? "";
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === false || value === null || value === undefined)
      element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  drawnFrom.set(element, part);
  render(element, part.children);
  return element;
}

/** @param {string} tag */
function create(tag) {
  const isDrawing = ["svg", "path", "polyline"].includes(tag);
  return document.createElementNS(
    `http://www.w3.org/${isDrawing ? "2000/svg" : "1999/xhtml"}`,
    tag,
  );
}
