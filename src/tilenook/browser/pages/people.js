// Everyone on the server: today's table, and the record against each.

import { switchLinks } from "../bar.js";
import { link } from "../controls.js";
import { actions, each, heading, list, narrowCard, pageCard, row } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @typedef {import("../types.js").PeopleState} State */

/** @param {State} state */
function todayTable({ today, puzzle_titles, game_titles }) {
  const groups = [
    el("td"),
    el("th", { scope: "colgroup", colspan: puzzle_titles.length }, _("Puzzles")),
    el("th", { scope: "colgroup", colspan: game_titles.length }, _("Today's game")),
  ];
  const titles = each("th", each("span", [...puzzle_titles, ...game_titles]), { scope: "col" });
  const rows = today.map(({ name, is_you, puzzles, daily_scores }) => {
    const cells = [
      el("th", { scope: "row" }, el("bdi", name)),
      each("td", [...puzzles, ...daily_scores]),
    ];
    return el("tr", { "aria-current": is_you && "true" }, cells);
  });
  return el("table.today", el("tr", groups), el("tr", el("td"), titles), rows);
}

/** @param {import("../types.js").PersonRow} person */
function personView({ name, records, challenges }) {
  const told = records.length ? records : [_("You have not played each other yet.")];
  const buttons = challenges.map(({ label, address }) =>
    link(label, address, { "aria-label": _("Challenge {name} to {game}", { name, game: label }) }),
  );
  return row(el("bdi.strong", name), told, buttons);
}

/** @param {State} state */
export function draw(state) {
  const name = state.people.find(({ is_you }) => is_you)?.name ?? "";
  const others = state.people.filter(({ is_you }) => !is_you);
  return [
    pageCard(
      state.title,
      el("p", _("You are {name}.", { name }), " ", state.privacy),
      actions(
        switchLinks(),
        link(_("Notices and devices"), "/devices"),
        link(_("Add or manage people"), state.manage_address),
      ),
    ),
    narrowCard(
      heading(_("Today"), el("a", { href: "/daily" }, _("Daily puzzles"))),
      state.today.length
        ? [todayTable(state), el("p.help", state.key)]
        : el("p.muted", _("Nobody has finished a puzzle or Today's game yet. Be the first.")),
    ),
    narrowCard(_("Challenge someone"), list(others.map(personView))),
  ];
}
