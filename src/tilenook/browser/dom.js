// What boards and pages ask of the document itself.

import { h } from "./view.js";

/** @typedef {Node | string | number | false | null | undefined} Child */

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const shown = children.flat().filter((child) => child || child === 0);
  element.replaceChildren(...shown.map((child) => (child instanceof Node ? child : `${child}`)));
}

/** A board's own button. @param {string} label @param {() => unknown} action */
export function boardButton(label, action, attributes = {}) {
  const all = { type: "button", onclick: () => void action(), ...attributes };
  return /** @type {HTMLButtonElement} */ (h("button", all, label));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** Have a screen reader say this. @param {string} text */
export function announce(text) {
  fill(byId("spoken"), h("p", text));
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
