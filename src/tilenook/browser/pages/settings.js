// A person's settings. The terminal app shares all but the theme.

import { fieldView } from "../fields.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { link, networkSwitch } from "../widgets.js";

/** @typedef {import("../types.js").SettingsState} State */

/** @param {State} state @param {import("../page.js").Page} page */
export function draw({ title, fields, network, links }, page) {
  /** @param {string} name @param {string} value */
  const change = async (name, value) =>
    (await page.send("SetValue", { name, value })) && page.say(_("Saved."));
  return el(
    "section.card.narrow",
    {},
    el("h1", {}, title),
    fields.map((field) => fieldView(field, (value) => change(field.name, value))),
    networkSwitch(page, network),
    page.message(),
    el(
      "div.actions",
      {},
      links.map(({ label, address }) => link(label, address)),
    ),
  );
}
