// A form's fields, as the server describes them.

import { button, byId, capitalised, fill, h, tell } from "./dom.js";
import { post } from "./server.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} help
 * @property {string[]} choices
 * @property {string} value
 * @property {boolean} [isFree] Whether other values than the choices are taken.
 * @property {boolean} [takesFile] Whether a file can be uploaded, to become a choice.
 * @property {boolean} [isRare]
 * @property {boolean} [isChanged] Whether the value is not the default.
 * @property {[cells: [number, number][], caption: string][]} [shapes] What the value looks like.
 * @property {Record<string, string>} [titles] What to call a choice, if not by its value.
 */

/** @param {Field} field */
const idOf = ({ name }) => `field-${name.replaceAll(" ", "-")}`;

/** @param {Field} field */
function helpElements({ help, shapes = [] }) {
  const drawn = shapes.map(([cells, caption]) =>
    h(
      "span",
      {},
      h(
        "span",
        { class: "shape", role: "img", "aria-label": `${cells.length} cells` },
        cells.map(([row, column]) => h("i", { "--row": row + 1, "--column": column + 1 })),
      ),
      caption,
    ),
  );
  return [drawn.length > 0 && h("span", { class: "shapes" }, drawn), help];
}

/** Bring the help of a field that is on the page up to date. @param {Field} field */
export function explain(field) {
  const help = byId(`${idOf(field)}-help`);
  if (help) fill(help, helpElements(field));
}

/** @param {Field} field @param {(value: string) => void} change */
function uploader(field, change) {
  const picker = h("input", { type: "file", hidden: true, id: `${idOf(field)}-file` });
  picker.addEventListener("change", async () => {
    for (const file of picker.files ?? []) {
      const query = new URLSearchParams({ setting: field.name, name: file.name });
      await post(`/api/upload?${query}`, file).then(
        (name) => {
          field.choices.push(name);
          change(name);
        },
        (error) => tell("This cannot be uploaded", error.message),
      );
    }
  });
  const label = { "aria-label": `Upload a file for ${field.label}` };
  return h(
    "span",
    {},
    button("Upload a file", () => picker.click(), label),
    picker,
  );
}

/** @param {Field} field @param {(value: string) => void} change */
export function fieldElement(field, change) {
  const { name, label, choices, value } = field;
  const id = idOf(field);
  const help = h("p", { class: "help", id: `${id}-help` }, helpElements(field));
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
    h(
      "div",
      { class: "choices" },
      radios,
      field.isFree && typed,
      field.takesFile && uploader(field, change),
    ),
    help,
  );
}
