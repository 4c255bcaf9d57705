// A habit's lesson on a board, and then generated positions.

import { command, link, PRIMARY, REPEATS } from "../controls.js";
import { announce } from "../dom.js";
import { actions, pageCard, spread, table } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { bringIntoSight, focus, howToMove, message, progress } from "../widgets.js";

/** @typedef {import("../types.js").LessonState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw({ topic, count, comment, hint_label, working, next_lesson }, page) {
  const { board } = page.boards;
  const title = [topic, " ", el("small", count)];
  const next = command(page, _("Next"), "NextPosition", PRIMARY);
  const ways = actions(
    next_lesson && link(next_lesson.label, next_lesson.address),
    command(page, _("Take the lesson again"), "RestartLesson"),
    link(_("All lessons"), "/learn"),
  );
  if (!board) return pageCard(title, working ? progress(working) : page.message(), next, ways);
  const first = next || command(page, hint_label, "AskHint", REPEATS);
  return table("lesson", page, {
    above: [spread(el("h1", title), first), message(comment)],
    told: working ? el("p.message.muted", `${working.text}…`) : page.message(),
    below: [ways, howToMove(board, "help")],
  });
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed({ comment }, before, page) {
  if (comment.text && comment !== before.comment) {
    announce(comment.text);
    bringIntoSight(page, ".above");
  }
  if (page.can("NextPosition") && !before.actions?.includes("NextPosition"))
    focus(page, ".above button.primary");
}
