// A form's fields, as the server describes them.

import { capitalised, h } from "./dom.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string[]} choices
 * @property {string} value
 * @property {boolean} [isFree] Whether other values than the choices are taken.
 * @property {boolean} [isRare]
 * @property {boolean} [isChanged] Whether the value is not the default.
 * @property {Record<string, string>} [titles] What to call a choice, if not by its value.
 */

/** @param {Field} field @param {(value: string) => void} change */
export function fieldElement(field, change) {
  const { name, label, choices, value } = field;
  const id = `field-${name.replaceAll(" ", "-")}`;
  const help = h("p", { class: "help", id: `${id}-help` }, field.help);
  /** @param {Event} event */
  const onchange = (event) => change(/** @type {HTMLInputElement} */ (event.target).value);
  const typed = h("input", {
    id,
    type: "text",
    value: choices.includes(value) ? "" : value,
    placeholder: choices.length ? "Other" : null,
    autocapitalize: "off",
    "aria-label": choices.length ? `Other ${label.toLowerCase()}` : null,
    "aria-describedby": help.id,
    onchange,
  });
  if (!choices.length)
    return h("div", { class: "field" }, h("label", { for: id }, label), typed, help);
  const radios = choices.map((choice) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name,
        id: `${id}-${choice}`,
        value: choice,
        checked: choice === value,
        onchange,
      }),
      h("span", {}, field.titles?.[choice] ?? capitalised(choice)),
    ),
  );
  return h(
    "fieldset",
    { class: "field", "aria-describedby": help.id },
    h("legend", {}, label),
    h("div", { class: "choices" }, radios, field.isFree && typed),
    help,
  );
}
