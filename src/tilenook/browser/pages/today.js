// Today's whole games, which have the same deal for everyone.

import { _ } from "../text.js";
import { el } from "../view.js";
import { command } from "../widgets.js";

/** @param {import("../types.js").TodayState} state @param {import("../page.js").Page} page */
export function draw({ title, about, games }, page) {
  const rows = games.map((game) =>
    el(
      "li.spread",
      {},
      el("div", {}, el("p.strong", {}, game.title), el("p.help", {}, game.about)),
      command(
        page,
        _("Play"),
        "PlayToday",
        { class: "primary", "aria-label": _("Today's game of {game}", { game: game.title }) },
        { game: game.name },
      ),
    ),
  );
  return el(
    "section.card.narrow",
    {},
    el("h1", {}, title),
    el("p.muted", {}, about),
    el("ul.rows", {}, rows),
    page.message(),
  );
}
