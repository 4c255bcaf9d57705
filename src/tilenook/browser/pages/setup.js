// The form for a new game.

import { optionsView } from "../fields.js";
import { folded } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @param {import("../types.js").SetupState} state @param {import("../page.js").Page} page */
export function draw({ title, guide, fields }, page) {
  async function onsubmit() {
    if (await page.send("Start")) return;
    const field = document.getElementById(`field-${page.state.refused.replaceAll(" ", "-")}-all`);
    field?.closest("details")?.setAttribute("open", "");
    field?.scrollIntoView({ block: "center" });
    /** @type {HTMLElement | null | undefined} */ (field?.querySelector("[type=text]"))?.focus();
  }
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => target.type === "text" && page.said.length && page.say("");
  const parts = [folded(_("How to play"), el("p", guide)), optionsView(page, fields, _("Start"))];
  return el("form.card.narrow", { onsubmit, oninput }, el("h1", title), parts);
}
