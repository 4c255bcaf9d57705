// Today's whole games, which have the same deal for everyone.

import { command, PRIMARY } from "../controls.js";
import { list, pageCard, row } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @param {import("../types.js").TodayState} state @param {import("../page.js").Page} page */
export function draw({ title, about, games }, page) {
  const rows = games.map(({ name, title, about }) => {
    const named = { ...PRIMARY, "aria-label": _("Today's game of {game}", { game: title }) };
    const play = command(page, _("Play"), "PlayToday", named, { game: name });
    return row(el("strong", title), [about], play);
  });
  return pageCard(title, el("p.muted", about), list(rows), page.message());
}
