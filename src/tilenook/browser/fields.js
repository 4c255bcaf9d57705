// A form's fields, as the server describes them.

import { upload } from "./server.js";
import { _ } from "./text.js";
import { el } from "./view.js";
import { button, tell } from "./widgets.js";

/** @typedef {import("./types.js").Field} Field */

const MAX_BUTTONS = 20;

/** @param {import("./types.js").Shape} shape */
function shapeView([cells, caption]) {
  const squares = cells.map(([row, column]) =>
    el("i", { "--row": row + 1, "--column": column + 1 }),
  );
  const label = _("{count} cells", { count: cells.length });
  return el("span", {}, el("span.shape", { role: "img", "aria-label": label }, squares), caption);
}

/** A button that uploads files, and tells the name of each.
 * @param {string} label @param {string} setting @param {(name: string) => unknown} use
 * @param {import("./view.js").Attributes} attributes */
export function uploader(label, setting, use, attributes = {}) {
  const id = `field-${setting}-file`;
  /** @param {{target: HTMLInputElement}} event */
  async function onchange({ target }) {
    for (const file of [...(target.files ?? [])])
      await upload(setting, file).then(use, (error) =>
        tell(_("This cannot be uploaded"), error.message),
      );
    target.value = "";
  }
  const picker = el("input", {
    id,
    type: "file",
    hidden: true,
    multiple: setting === "import",
    onchange,
  });
  return el(
    "span",
    {},
    button(label, () => document.getElementById(id)?.click(), attributes),
    picker,
  );
}

/** @param {Field} field @param {(value: string) => unknown} change */
export function fieldView(field, change) {
  const { name, label, choices, value } = field;
  const id = `field-${name.replaceAll(" ", "-")}`;
  const shapes = field.shapes?.length && el("span.shapes", {}, field.shapes.map(shapeView));
  const help = el("p.help", { id: `${id}-help` }, shapes || null, field.help);
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => void change(target.value);
  const typed = el("input", {
    id,
    type: "text",
    value: choices.includes(value) ? "" : value,
    placeholder: choices.length ? _("Other") : null,
    autocapitalize: "off",
    "aria-label": choices.length ? _("Other {field}", { field: label.toLowerCase() }) : null,
    "aria-describedby": `${id}-help`,
    onchange,
  });
  if (!choices.length)
    return el("div.field", { id: `${id}-all` }, el("label", { for: id }, label), typed, help);
  if (choices.length > MAX_BUTTONS && !field.takes_file && !field.takes_other) {
    const options = choices.map((each) =>
      el("option", { value: each, selected: each === value }, field.titles[each] ?? each),
    );
    return el(
      "div.field",
      { id: `${id}-all` },
      el("label", { for: id }, label),
      el("select", { id, onchange }, options),
      help,
    );
  }
  const radios = choices.map((choice) =>
    el(
      "label.choice",
      {},
      el("input", {
        type: "radio",
        name,
        id: `${id}-${choice}`,
        value: choice,
        checked: choice === value,
        onchange,
      }),
      el("span", {}, field.titles[choice] ?? choice.charAt(0).toUpperCase() + choice.slice(1)),
    ),
  );
  const named = { "aria-label": _("Upload a file for {field}", { field: label }) };
  const other = field.takes_file
    ? uploader(_("Upload a file"), name, change, named)
    : field.takes_other && typed;
  return el(
    "fieldset.field",
    { id: `${id}-all`, "aria-describedby": `${id}-help` },
    el("legend", {}, label),
    el("div.choices", {}, radios, other),
    help,
  );
}

/** @param {import("./page.js").Page} page @param {Field[]} fields */
export function fieldViews(page, fields) {
  return fields.map((field) =>
    fieldView(field, (value) => page.send("SetValue", { name: field.name, value })),
  );
}
