// Records, ratings and habits, a game at a time.

import { link, PRIMARY } from "../controls.js";
import { card, list, spread } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @param {import("../types.js").Row} row */
function rowView([label, value, note, tone]) {
  const figure = el("div", el("strong", value), note && el("p.help", el("bdi", note)));
  return el("li.measure", { class: tone }, el("span", label), figure);
}

/** @param {import("../types.js").Section} section @param {string} you */
function sectionView({ title, text, ladder, rows }, you) {
  const rungs = ladder.map(([name, value]) =>
    el("li", { "aria-current": name === you && "true" }, el("span", name), el("strong", value)),
  );
  return card(
    title,
    text && el("p", text),
    rungs.length > 0 && el("ol.ladder", { "aria-label": _("You among the bots") }, rungs.reverse()),
    rows.length > 0 && list(rows.map(rowView)),
  );
}

/** @param {import("../types.js").ProgressState} state */
export function draw({ title, games, chosen, about, sections, you, scores_address }) {
  const tabs = games.map(({ label, address }, at) =>
    link(label, address, at === chosen ? { ...PRIMARY, "aria-current": "page" } : {}),
  );
  const cards = sections.map((each) => sectionView(each, you));
  return [
    card(
      spread(el("h1", title), link(_("Scores"), scores_address)),
      el("nav.actions.games-to-show", { "aria-label": _("Game") }, tabs),
      el("p.muted", about),
    ),
    el("div.progress", cards),
  ];
}
