// Building a board's elements, which it then changes itself. Text only ever goes in as text, so no name or note can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, any>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and the like add listeners, and `--name` sets a style.
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) /** @type {any} */ (element).style.setProperty(name, value);
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, value === true ? "" : value);
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** @param {string} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  return h("button", { type: "button", onclick: () => action(), ...attributes }, label);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** Have a screen reader say this. @param {string} text */
export function announce(text) {
  fill(byId("spoken"), h("p", {}, text));
}

/**
 * @template T
 * @param {string} title
 * @param {(close: (result: T | null) => void) => (Child | Child[])[]} content
 * @returns {Promise<T | null>} Null if it was dismissed.
 */
export function dialog(title, content) {
  return new Promise((resolve) => {
    const box = h("dialog", { "aria-label": title });
    /** @param {T | null} result */
    const close = (result) => {
      resolve(result);
      box.close();
    };
    box.addEventListener("close", () => {
      resolve(null);
      box.remove();
    });
    fill(box, h("h2", {}, title), ...content(close));
    byId("page").append(box);
    box.showModal();
  });
}

/** Whether a key is meant for a field, a dialog or the browser. @param {KeyboardEvent} event */
export function isTaken(event) {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (target.closest("input, select, textarea, dialog")) return true;
  return ["Enter", " "].includes(event.key) && Boolean(target.closest("button, a, summary"));
}

/** @type {Record<string, [number, number] | undefined>} */
export const ARROWS = {
  ArrowLeft: [0, -1],
  ArrowUp: [-1, 0],
  ArrowRight: [0, 1],
  ArrowDown: [1, 0],
};

/** @param {number} number @param {number} least @param {number} most */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/** @param {number} length */
export function range(length) {
  return [...Array(length).keys()];
}
