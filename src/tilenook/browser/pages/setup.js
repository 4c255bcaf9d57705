// The form for a new game.

import { fieldViews } from "../fields.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @type {WeakSet<object>} The pages whose rare options have been unfolded. */
const unfolded = new WeakSet();

/** @param {import("../types.js").SetupState} state @param {import("../page.js").Page} page */
export function draw({ title, guide, fields }, page) {
  const rare = fields.filter(({ is_rare }) => is_rare);
  // An option that was remembered from the last game is never in force unseen.
  if (rare.some(({ is_changed }) => is_changed)) unfolded.add(page);
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (await page.send("Start")) return;
    const field = document.getElementById(`field-${page.state.refused.replaceAll(" ", "-")}-all`);
    field?.closest("details")?.setAttribute("open", "");
    field?.scrollIntoView({ block: "center" });
    /** @type {HTMLElement | null | undefined} */ (field?.querySelector("[type=text]"))?.focus();
  }
  /** @param {{target: HTMLInputElement}} event */
  const oninput = ({ target }) => target.type === "text" && page.said.length && page.say("");
  return el(
    "form.card.narrow",
    { onsubmit, oninput },
    el("h1", {}, title),
    el("details", {}, el("summary", {}, _("How to play")), el("p", {}, guide)),
    el(
      "div",
      {},
      fieldViews(
        page,
        fields.filter(({ is_rare }) => !is_rare),
      ),
    ),
    el(
      "details",
      { open: unfolded.has(page) },
      el("summary", {}, _("More options")),
      el("div", {}, fieldViews(page, rare)),
    ),
    el("div.start", {}, page.message(), el("button.primary.wide", {}, _("Start"))),
  );
}
