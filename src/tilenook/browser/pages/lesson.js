// A habit's lesson on a board, and then generated positions.

import { announce } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { command, focus, howToMove, link, message, progress, REPEATS } from "../widgets.js";

/** @typedef {import("../types.js").LessonState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw({ topic, count, comment, hint_label, working, next_lesson }, page) {
  const { board } = page.boards;
  const heading = el("h1", {}, topic, " ", el("small", {}, count));
  const next = command(page, _("Next"), "NextPosition", { class: "primary" });
  const ways = el(
    "div.actions",
    {},
    next_lesson && link(next_lesson.label, next_lesson.address),
    command(page, _("Take the lesson again"), "RestartLesson"),
    link(_("All lessons"), "/learn"),
  );
  if (!board)
    return el(
      "section.card.narrow",
      {},
      heading,
      working ? progress(working) : page.message(),
      next,
      ways,
    );
  const told = working ? message({ text: `${working.text}…`, tone: "muted" }) : page.message();
  return el(
    "div.table.lesson",
    {},
    el(
      "div.above",
      {},
      el("div.spread", {}, heading, next || command(page, hint_label, "AskHint", REPEATS)),
      message(comment),
    ),
    el("div.middle", {}, el("div.stage", {}, board.element)),
    el("div.told", {}, told),
    el("div.below", {}, ways, howToMove(board, "help")),
  );
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed({ comment }, before, page) {
  if (comment.text && comment !== before.comment) {
    announce(comment.text);
    page.main.querySelector(".above")?.scrollIntoView({ block: "nearest" });
  }
  if (page.can("NextPosition") && !before.actions?.includes("NextPosition"))
    focus(page, ".above button.primary");
}
