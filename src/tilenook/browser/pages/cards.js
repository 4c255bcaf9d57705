// All that is in Practice, to look through and to remove.

import { fieldViews } from "../fields.js";
import { _, ngettext } from "../text.js";
import { el } from "../view.js";
import { button, confirmed } from "../widgets.js";
import { pager } from "./word-rows.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {import("../types.js").CardRow} card @param {Page} page */
function cardRow({ key, subject, topic, due, streak }, page) {
  async function remove() {
    const question = _("Remove {card} from Practice?", { card: subject });
    if (await confirmed(question, _("Remove"))) page.send("RemoveCard", { key });
  }
  const right = streak && ngettext("right {n} time in a row", "right {n} times in a row", streak);
  const about = el("p.help", {}, [due, right, topic].filter(Boolean).join(" · "));
  return el(
    "li",
    {},
    el(
      "div.spread",
      {},
      el("div", {}, el("p.strong", {}, subject), about),
      button(_("Remove"), remove, { "aria-label": _("Remove {card}", { card: subject }) }),
    ),
  );
}

/** @param {import("../types.js").CardsState} state @param {Page} page */
export function draw({ title, fields, count, counted, rows, removal_warning }, page) {
  async function removeAll() {
    if (await confirmed(removal_warning, _("Remove"))) page.send("RemoveListed");
  }
  return el(
    "section.card.narrow.own-cards",
    {},
    el("h1", {}, title),
    el(
      "details",
      {},
      el("summary", {}, _("Find cards, or set the daily rate")),
      fieldViews(page, fields),
    ),
    page.message(),
    el(
      "div.spread",
      {},
      el("p", { role: "status" }, counted),
      count > 0 && button(_("Remove all"), removeAll),
    ),
    el(
      "ul.rows",
      {},
      rows.map((card) => cardRow(card, page)),
    ),
    pager(page),
  );
}
