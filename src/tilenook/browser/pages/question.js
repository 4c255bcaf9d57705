// What is asked before a game is judged.

import { command, link, PRIMARY } from "../controls.js";
import { actions, pageCard } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @param {import("../types.js").QuestionState} state @param {import("../page.js").Page} page */
export function draw({ title, text, lists, game_address }, page) {
  const buttons = actions(
    link(_("Back to the game"), game_address, PRIMARY),
    command(page, _("Go on anyway"), "AcceptHelp"),
    lists.map((name) => command(page, _("Use {name}", { name }), "ChooseList", {}, { name })),
  );
  return pageCard(title, el("p", text), page.message(), buttons);
}
