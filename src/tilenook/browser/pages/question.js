// What is asked before a game is judged.

import { _ } from "../text.js";
import { el } from "../view.js";
import { command, link } from "../widgets.js";

/** @param {import("../types.js").QuestionState} state @param {import("../page.js").Page} page */
export function draw({ title, text, lists, game_address }, page) {
  return el(
    "section.card.narrow",
    {},
    el("h1", {}, title),
    el("p", {}, text),
    page.message(),
    el(
      "div.actions",
      {},
      link(_("Back to the game"), game_address, "primary"),
      command(page, _("Go on anyway"), "AcceptHelp"),
      lists.map((name) => command(page, _("Use {name}", { name }), "ChooseList", {}, { name })),
    ),
  );
}
