// The ready sets, a search, and the words that it finds.

import { announce } from "../dom.js";
import { FOR_LETTERS } from "../lookup.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { command, link, message } from "../widgets.js";
import { entryRow, pager } from "./word-rows.js";

/** @typedef {import("../types.js").WordsState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { title, word_list, sets, is_search, status, rows, fields } = state;
  const asked = fields.slice(0, -1).filter(({ value }) => value);
  const results = [
    el(
      "details",
      { open: status.tone === "warning" && !page.can("SearchAnyway") },
      el("summary", {}, asked.map(({ label, value }) => `${label}: ${value}`).join(", ")),
      searchForm(fields, page),
    ),
    message(status),
    el(
      "div.actions",
      {},
      link(_("Quiz"), state.quiz_address, "primary"),
      command(page, _("Add all to Practice"), "AddCards"),
      command(page, _("Look anyway"), "SearchAnyway"),
      command(page, _("New search"), "SearchWords", {}, { values: {} }),
    ),
    page.message(),
    el(
      "ul.rows.entries",
      {},
      rows.map((entry) => entryRow(entry)),
    ),
    pager(page),
  ];
  const start = [
    message(status),
    el("ul.rows", {}, sets.map(setRow)),
    el("h2", {}, _("Your own search")),
    searchForm(fields, page),
    page.message(),
  ];
  return el(
    "section.card.narrow.words",
    {},
    el("h1", {}, title, " ", el("small.muted", {}, el("bdi", {}, word_list))),
    is_search ? results : start,
  );
}

/** @param {import("../types.js").ReadySet} set */
function setRow({ title, address, quiz_address }) {
  const label = _("Quiz: {set}", { set: title });
  const quiz = el("a.button", { href: quiz_address, "aria-label": label }, _("Quiz"));
  return el("li", {}, el("div.spread", {}, el("a", { href: address }, title), quiz));
}

/** @param {import("../types.js").Field[]} fields @param {Page} page */
function searchForm(fields, page) {
  /** @param {Event} event */
  function search(event) {
    event.preventDefault();
    const form = /** @type {Element} */ (event.target).closest("form") ?? undefined;
    const values = /** @type {any} */ (Object.fromEntries(/** @type {any} */ (new FormData(form))));
    page.send("SearchWords", { values });
  }
  const views = fields.map(({ name, label, help, value, choices, titles }) => {
    const shared = { id: `search-${name}`, name, "aria-describedby": `search-${name}-help` };
    const options = choices.map((each) =>
      el("option", { value: each, selected: each === value }, titles[each] ?? each),
    );
    return el(
      "div.field",
      {},
      el("label", { for: shared.id }, label),
      choices.length
        ? el("select", { ...shared, onchange: search }, options)
        : el("input", { ...shared, ...FOR_LETTERS, value }),
      el("label.help", { id: `${shared.id}-help` }, help),
    );
  });
  return el("form.search", { onsubmit: search }, views, el("button.primary", {}, _("Search")));
}

/** @param {State} state @param {State} before */
export function changed({ status }, before) {
  if (status.text && status !== before.status) announce(status.text);
}
