// The ready sets, a search, and the words that it finds.

import { command, LETTERS, labelled, link, PRIMARY } from "../controls.js";
import { announce, inputById } from "../dom.js";
import { choiceList } from "../fields.js";
import { actions, list, spread } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { message, pager } from "../widgets.js";
import { entryRow } from "./word-rows.js";

/** @typedef {import("../types.js").WordsState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { title, word_list, sets, is_search, status, rows, fields } = state;
  const asked = fields.slice(0, -1).filter(({ value }) => value);
  const entries = rows.map((entry) => entryRow(entry));
  const results = [
    el(
      "details",
      { open: status.tone === "warning" && !page.can("SearchAnyway") },
      el("summary", asked.map(({ label, value }) => `${label}: ${value}`).join(", ")),
      searchForm(fields, page),
    ),
    message(status),
    actions(
      link(_("Quiz"), state.quiz_address, PRIMARY),
      command(page, _("Add all to Practice"), "AddCards"),
      command(page, _("Look anyway"), "SearchAnyway"),
      command(page, _("New search"), "SearchWords", {}, { values: {} }),
    ),
    page.message(),
    el("ul.rows.entries", entries),
    pager(page),
  ];
  const start = [
    message(status),
    list(sets.map(setRow)),
    el("h2", _("Your own search")),
    searchForm(fields, page),
    page.message(),
  ];
  const name = el("h1", title, " ", el("small", el("bdi", word_list)));
  return el("section.card.narrow.words", name, is_search ? results : start);
}

/** @param {import("../types.js").ReadySet} set */
function setRow({ title, address, quiz_address }) {
  const quiz = link(_("Quiz"), quiz_address, { "aria-label": _("Quiz: {set}", { set: title }) });
  return el("li", spread(el("a", { href: address }, title), quiz));
}

/** @param {import("../types.js").Field[]} fields @param {Page} page */
function searchForm(fields, page) {
  function search() {
    const typed = fields.map(({ name }) => [name, inputById(`search-${name}`).value]);
    page.send("SearchWords", { values: Object.fromEntries(typed) });
  }
  const views = fields.map((field) => {
    const id = `search-${field.name}`;
    const shared = { id, "aria-describedby": `${id}-help` };
    const control = field.choices.length
      ? choiceList(field, { ...shared, onchange: search })
      : el("input", { ...shared, ...LETTERS, value: field.value });
    return labelled(id, field.label, control, el("label.help", { id: `${id}-help` }, field.help));
  });
  return el("form.search", { onsubmit: search }, views, el("button.primary", _("Search")));
}

/** @param {State} state @param {State} before */
export function changed({ status }, before) {
  if (status.text && status !== before.status) announce(status.text);
}
