// Buttons, links and fields.

import { announce, byId } from "./dom.js";
import { _ } from "./text.js";
import { el } from "./view.js";

/** @typedef {import("./view.js").Attributes} Attributes */
/** @typedef {import("./view.js").Children} Children */
/** @typedef {import("./types.js").Commands} Commands */
/** @typedef {import("./page.js").Page} Page */

export const PRIMARY = { class: "primary" };
/** The attribute of a button that may be clicked quickly, again and again. */
export const REPEATS = { "data-repeats": true };
/** The attributes of a field for letters, which a phone must not correct. */
export const LETTERS = {
  type: "text",
  autocapitalize: "characters",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};
/** Those of a field for a rack or a move. */
export const TILES = { ...LETTERS, maxlength: 60 };

/** @param {string} label @param {() => unknown} action @param {Attributes} attributes */
export function button(label, action, attributes = {}) {
  return el("button", { type: "button", onclick: () => void action(), ...attributes }, label);
}

/** A button for a command, while that is possible. @template {keyof Commands} Name
 * @param {Page} page @param {string} label @param {Name} name @param {Attributes} attributes @param {Commands[Name]} [fields] */
export function command(page, label, name, attributes = {}, fields = undefined) {
  return page.can(name) && button(label, () => page.send(name, fields), attributes);
}

/** As `command`, but the button keeps its place while the command is not possible.
 * @param {Page} page @param {string} label @param {keyof Commands} name */
export function steadyCommand(page, label, name) {
  return button(label, () => page.send(name), { disabled: !page.can(name) });
}

/** @param {string} label @param {string} href @param {Attributes} attributes */
export function link(label, href, attributes = {}) {
  return href && el("a.button", { href, ...attributes }, label);
}

/** @param {import("./types.js").Link[]} all @param {Attributes} attributes */
export function links(all, attributes = {}) {
  return all.map(({ label, address }) => link(label, address, attributes));
}

/** @param {string} id The control's. @param {Children} label @param {Children[]} parts */
export function labelled(id, label, ...parts) {
  return el("div.field", { id: `${id}-all` }, el("label", { for: id }, label), parts);
}

/** @param {string} id @param {Children} label @param {Attributes} attributes */
export function textField(id, label, attributes) {
  return labelled(id, label, el("input", { id, type: "text", ...attributes }));
}

/** @param {[value: string, title: string][]} choices @param {string | undefined} chosen @param {Attributes} attributes */
export function select(choices, chosen, attributes) {
  const options = choices.map(([value, title]) =>
    el("option", { value, selected: value === chosen }, title),
  );
  return el("select", attributes, options);
}

/** The attribute of a field that tells of its new value. @param {(value: string) => unknown} change */
export function onChange(change) {
  return { onchange: (/** @type {any} */ event) => void change(event.target.value) };
}

/** Unlike the clipboard's own interface, this works on a page that is not encrypted.
 * @param {Element | null} source @returns {boolean} Whether its text was copied. */
export function copyText(source) {
  if (source instanceof HTMLInputElement || source instanceof HTMLTextAreaElement) source.select();
  else if (source) getSelection()?.selectAllChildren(source);
  return document.execCommand("copy");
}

/** @param {string} id That of the element whose text it copies. */
export function copyButton(id) {
  /** @param {Event} event */
  const onclick = ({ target }) => {
    if (!copyText(byId(id))) return;
    /** @type {Element} */ (target).textContent = _("Copied");
    announce(_("Copied."));
  };
  return el("button", { type: "button", onclick }, _("Copy"));
}

/** Begin a typed move with this place, instead of any other.
 * @param {HTMLInputElement} field @param {string} place */
export function putPlace(field, place) {
  field.value = field.value.replace(/^\s*(\d+[a-z]|[a-z]\d+)?\s*/i, `${place} `);
  field.focus({ preventScroll: true });
}
