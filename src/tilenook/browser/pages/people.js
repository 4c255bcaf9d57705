// Everyone on the server: today's table, and the record against each.

import { switchLinks } from "../bar.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { link } from "../widgets.js";

/** @typedef {import("../types.js").PeopleState} State */

/** @param {State} state */
function todayTable({ today, puzzle_titles, game_titles }) {
  const groups = [
    el("td"),
    el("th", { scope: "colgroup", colspan: puzzle_titles.length }, _("Puzzles")),
    el("th", { scope: "colgroup", colspan: game_titles.length }, _("Today's game")),
  ];
  const titles = [...puzzle_titles, ...game_titles].map((each) =>
    el("th", { scope: "col" }, el("span", {}, each)),
  );
  const rows = today.map(({ name, is_you, puzzles, daily_scores }) =>
    el(
      "tr",
      { "aria-current": is_you && "true" },
      el("th", { scope: "row" }, el("bdi", {}, name)),
      [...puzzles, ...daily_scores].map((cell) => el("td", {}, cell)),
    ),
  );
  return el("table.today", {}, el("tr", {}, groups), el("tr", {}, el("td"), titles), rows);
}

/** @param {import("../types.js").PersonRow} person */
function personView({ name, records, challenges }) {
  const told = records.length ? records : [_("You have not played each other yet.")];
  const buttons = challenges.map(({ label, address }) =>
    el(
      "a.button",
      { href: address, "aria-label": _("Challenge {name} to {game}", { name, game: label }) },
      label,
    ),
  );
  return el(
    "li.spread",
    {},
    el(
      "div",
      {},
      el("p.strong", {}, el("bdi", {}, name)),
      told.map((each) => el("p.help", {}, each)),
    ),
    el("div.actions", {}, buttons),
  );
}

/** @param {State} state */
export function draw(state) {
  const [you, others] = [true, false].map((is) =>
    state.people.filter(({ is_you }) => is_you === is),
  );
  return [
    el(
      "section.card.narrow",
      {},
      el("h1", {}, state.title),
      el("p", {}, _("You are {name}.", { name: you?.[0]?.name ?? "" }), " ", state.privacy),
      el(
        "div.actions",
        {},
        switchLinks(),
        link(_("Notices and devices"), "/devices"),
        link(_("Add or manage people"), state.manage_address),
      ),
    ),
    el(
      "section.card.narrow",
      {},
      el(
        "div.spread",
        {},
        el("h2", {}, _("Today")),
        el("a", { href: "/daily" }, _("Daily puzzles")),
      ),
      state.today.length
        ? [todayTable(state), el("p.help", {}, state.key)]
        : el("p.muted", {}, _("Nobody has finished a puzzle or Today's game yet. Be the first.")),
    ),
    el(
      "section.card.narrow",
      {},
      el("h2", {}, _("Challenge someone")),
      el("ul.rows", {}, others?.map(personView)),
    ),
  ];
}
