// What a finished game did for the player. The coach's parts fill in when they are ready.

import { _ } from "../text.js";
import { el } from "../view.js";
import { command, link } from "../widgets.js";

/** @param {import("../types.js").Row} row */
function rowView([label, value, note, tone]) {
  return el(
    "div",
    { class: tone },
    el("dt", {}, label),
    el("dd", {}, value && el("bdi", {}, value), note && el("p.help", {}, note)),
  );
}

/** @param {import("../types.js").PlayState} state @param {import("../page.js").Page} page */
export function endingView(state, page) {
  if (!state.ending) return null;
  const { result, scores, standing, bots, review, reviewing } = state.ending;
  const again = state.players[1] ? _("Rematch") : _("Play again");
  const working = reviewing && `${reviewing.text}… ${Math.round(100 * reviewing.share)}%`;
  return el(
    "section.card.result",
    {},
    el("h2", {}, result),
    scores && el("p", {}, scores),
    state.is_rematch_waiting && el("p", {}, _("A rematch is waiting.")),
    el(
      "div.actions",
      {},
      el("a.button.primary", { href: state.review_address, "aria-keyshortcuts": "r" }, _("Review")),
      command(page, again, "Rematch", { "aria-keyshortcuts": "g" }),
      link(_("New game"), state.new_game_address),
    ),
    !page.can("Rematch") &&
      !state.new_game_address &&
      el("p.help", {}, _("If the host begins a rematch, it will show here.")),
    el(
      "dl.findings",
      {},
      [...standing, ...bots, ...review].map(rowView),
      working && rowView([_("Accuracy"), "", working, ""]),
    ),
    el(
      "p.help.for-keyboards",
      {},
      page.can("Rematch") ? _("Press R to review, or G to go again.") : _("Press R to review."),
    ),
  );
}
