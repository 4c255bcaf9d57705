// A person's settings. The terminal app shares all but the theme.

import { links } from "../controls.js";
import { fieldViews } from "../fields.js";
import { actions, pageCard } from "../layout.js";
import { _ } from "../text.js";
import { networkSwitch } from "../widgets.js";

/** @typedef {import("../types.js").SettingsState} State */

/** @param {State} state @param {import("../page.js").Page} page */
export function draw({ title, fields, network, links: others }, page) {
  /** @param {string} name @param {string} value */
  const change = async (name, value) =>
    (await page.send("SetValue", { name, value })) && page.say(_("Saved."));
  const form = [fieldViews(page, fields, change), networkSwitch(page, network)];
  return pageCard(title, form, page.message(), actions(links(others)));
}
