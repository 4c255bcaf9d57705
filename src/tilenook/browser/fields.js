// A form's fields, as the server describes them.

import { button, labelled, onChange, select } from "./controls.js";
import { tell } from "./dialogs.js";
import { byId } from "./dom.js";
import { upload } from "./server.js";
import { _, capitalised } from "./text.js";
import { el } from "./view.js";

/** @typedef {import("./types.js").Field} Field */
/** @typedef {import("./page.js").Page} Page */

const MAX_BUTTONS = 20;

/** @param {import("./types.js").Shape} shape */
function shapeView([cells, caption]) {
  const squares = cells.map(([row, column]) =>
    el("i", { "--row": row + 1, "--column": column + 1 }),
  );
  const label = _("{count} cells", { count: cells.length });
  return el("span", el("span.shape", { role: "img", "aria-label": label }, squares), caption);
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
  const multiple = setting === "import";
  const picker = el("input", { id, type: "file", hidden: true, multiple, onchange });
  const opener = button(label, () => byId(id).click(), attributes);
  return el("span", opener, picker);
}

/** @param {Field} field @param {import("./view.js").Attributes} attributes */
export function choiceList({ choices, titles, value }, attributes) {
  /** @type {[string, string][]} */
  const titled = choices.map((each) => [each, titles[each] ?? each]);
  return select(titled, value, attributes);
}

/** @param {Field} field @param {(value: string) => unknown} change */
function fieldView(field, change) {
  const { name, label, choices, value } = field;
  const id = `field-${name.replaceAll(" ", "-")}`;
  const shapes = field.shapes?.length && el("span.shapes", field.shapes.map(shapeView));
  const help = el("p.help", { id: `${id}-help` }, shapes || null, field.help);
  const { onchange } = onChange(change);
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
  if (!choices.length) return labelled(id, label, typed, help);
  if (choices.length > MAX_BUTTONS && !field.takes_file && !field.takes_other)
    return labelled(id, label, choiceList(field, { id, onchange }), help);
  const radios = choices.map((choice) => {
    const radio = { type: "radio", name, id: `${id}-${choice}`, checked: choice === value };
    const title = el("span.button", field.titles[choice] ?? capitalised(choice));
    return el("label.choice", el("input", { ...radio, value: choice, onchange }), title);
  });
  const named = { "aria-label": _("Upload a file for {field}", { field: label }) };
  const other = field.takes_file
    ? uploader(_("Upload a file"), name, change, named)
    : field.takes_other && typed;
  const whole = { id: `${id}-all`, "aria-describedby": `${id}-help` };
  return el("fieldset.field", whole, el("legend", label), el("div.choices", radios, other), help);
}

/** @typedef {(name: string, value: string) => unknown} Change */

/** @param {Page} page @param {Field[]} fields @param {Change} change */
export function fieldViews(
  page,
  fields,
  change = (name, value) => page.send("SetValue", { name, value }),
) {
  return fields.map((field) => fieldView(field, (value) => change(field.name, value)));
}

/** @type {WeakSet<Page>} Those whose rare options have been unfolded. */
const unfolded = new WeakSet();

/** A form's fields, with the rare ones folded away, and its button.
 * @param {Page} page @param {Field[]} fields @param {string} verb @param {Change} [change] */
export function optionsView(page, fields, verb, change) {
  const rare = fields.filter(({ is_rare }) => is_rare);
  const usual = fields.filter(({ is_rare }) => !is_rare);
  // An option that was remembered from the last game is never in force unseen.
  if (rare.some(({ is_changed }) => is_changed)) unfolded.add(page);
  const more = [el("summary", _("More options")), el("div", fieldViews(page, rare, change))];
  return [
    el("div", fieldViews(page, usual, change)),
    el("details", { open: unfolded.has(page) }, more),
    el("div.start", page.message(), el("button.primary.wide", verb)),
  ];
}
