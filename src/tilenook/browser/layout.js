// The shapes that pages are laid out in.

import { el } from "./view.js";

/** @typedef {import("./view.js").Children} Children */

/** A narrow card with the page's heading. @param {Children} title @param {Children[]} body */
export function pageCard(title, ...body) {
  return el("section.card.narrow", el("h1", title), body);
}

/** @param {Children} title A text, or what `heading` gives. @param {Children[]} body */
export function card(title, ...body) {
  return el("section.card", typeof title === "string" ? el("h2", title) : title, body);
}

/** As `card`, for those that follow a `pageCard`. @param {Children} title @param {Children[]} body */
export function narrowCard(title, ...body) {
  return el("section.card.narrow", card(title, body).children);
}

/** @param {string} title @param {Children} beside */
export function heading(title, beside) {
  return spread(el("h2", title), beside);
}

/** Parts that stand at the two ends of a line. @param {Children[]} parts */
export function spread(...parts) {
  return el("div.spread", parts);
}

/** @param {Children[]} buttons */
export function actions(...buttons) {
  return el("div.actions", buttons);
}

/** Actions that fill their line. @param {Children[]} buttons */
export function tools(...buttons) {
  return el("div.actions.tools", buttons);
}

/** @param {Children} summary @param {Children[]} body */
export function folded(summary, ...body) {
  return el("details", el("summary", summary), body);
}

/** An element around each item. @param {string} name @param {Children[]} items */
export function each(name, items, attributes = {}) {
  return items.map((item) => el(name, attributes, item));
}

/** @param {Children[]} items */
export function list(...items) {
  return el("ul.rows", items);
}

/** An item of a `list`. One with an `id` is never drawn over another, nor takes its focus.
 * @param {Children} title @param {Children[]} notes @param {Children} buttons @param {string} [id] */
export function row(title, notes, buttons, id) {
  const about = el("div", el("p", title), each("p.help", notes.filter(Boolean)));
  return el("li.spread", { id }, about, actions(buttons));
}

/** A page with a board. Its parts make one column on a phone, and stand beside it on a wide screen.
 * @param {string} kind @param {import("./page.js").Page} page
 * @param {{above: Children, cover?: Children, told: Children, below?: Children}} parts */
export function table(kind, { boards: { board } }, { above, cover, told, below }, attributes = {}) {
  return el(
    "div.table",
    { class: kind, ...attributes },
    el("div.above", above),
    el("div.middle", cover, el("div.stage", { hidden: !board }, board?.element)),
    el("div.told", told),
    el("div.below", below),
  );
}
