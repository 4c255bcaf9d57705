// All that is in Practice, to look through and to remove.

import { carefulButton } from "../dialogs.js";
import { fieldViews } from "../fields.js";
import { folded, list, pageCard, spread } from "../layout.js";
import { _, ngettext } from "../text.js";
import { el } from "../view.js";
import { pager } from "../widgets.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {import("../types.js").CardRow} card @param {Page} page */
function cardRow({ key, subject, topic, due, streak }, page) {
  const question = _("Remove {card} from Practice?", { card: subject });
  const named = { "aria-label": _("Remove {card}", { card: subject }) };
  const remove = carefulButton(
    _("Remove"),
    () => page.send("RemoveCard", { key }),
    { question },
    named,
  );
  const right = streak && ngettext("right {n} time in a row", "right {n} times in a row", streak);
  const about = el("p.help", [due, right, topic].filter(Boolean).join(" · "));
  return el("li", spread(el("div", el("p.strong", subject), about), remove));
}

/** @param {import("../types.js").CardsState} state @param {Page} page */
export function draw({ title, fields, count, counted, rows, removal_warning }, page) {
  const asking = { question: removal_warning, yes: _("Remove") };
  const removeAll = carefulButton(_("Remove all"), () => page.send("RemoveListed"), asking);
  return pageCard(
    title,
    folded(_("Find cards, or set the daily rate"), fieldViews(page, fields)),
    page.message(),
    spread(el("p", { role: "status" }, counted), count > 0 && removeAll),
    list(rows.map((card) => cardRow(card, page))),
    pager(page),
  );
}
