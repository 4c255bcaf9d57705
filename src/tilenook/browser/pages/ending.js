// What a finished game did for the player. The coach's parts fill in when they are ready.

import { command, link, PRIMARY } from "../controls.js";
import { actions } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { percentDone } from "../widgets.js";

/** @param {import("../types.js").Row} row */
function rowView([label, value, note, tone]) {
  const told = el("dd", value && el("bdi", value), note && el("p.help", note));
  return el("div", { class: tone }, el("dt", label), told);
}

/** @param {import("../types.js").PlayState} state @param {import("../page.js").Page} page */
export function endingView(state, page) {
  if (!state.ending) return null;
  const { result, scores, standing, bots, review, reviewing } = state.ending;
  const again = state.players[1] ? _("Rematch") : _("Play again");
  const rows = [...standing, ...bots, ...review];
  if (reviewing) rows.push([_("Accuracy"), "", percentDone(reviewing), ""]);
  const keys = page.can("Rematch")
    ? _("Press R to review, or G to go again.")
    : _("Press R to review.");
  const awaitsHost = !(page.can("Rematch") || state.new_game_address);
  return el(
    "section.card.result",
    el("h2", result),
    scores && el("p", scores),
    state.is_rematch_waiting && el("p", _("A rematch is waiting.")),
    actions(
      link(_("Review"), state.review_address, { ...PRIMARY, "aria-keyshortcuts": "r" }),
      command(page, again, "Rematch", { "aria-keyshortcuts": "g" }),
      link(_("New game"), state.new_game_address),
    ),
    awaitsHost && el("p.help", _("If the host begins a rematch, it will show here.")),
    el("dl.findings", rows.map(rowView)),
    el("p.help.for-keyboards", keys),
  );
}
