// What a review says of one player's whole game.

import { chart } from "../chart.js";
import { button, command, link, PRIMARY } from "../controls.js";
import { actions, card, each, folded, heading } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { figures, warnings } from "../widgets.js";

/** @typedef {import("../types.js").ReviewSummary} Summary */

const FIRST_LISTED = 8;

/** @param {Summary} summary @param {import("../types.js").ReviewState} state
 * @param {import("../page.js").Page} page @param {(at: number) => unknown} goTo */
export function lessonsView(summary, { names, retry_address }, page, goTo) {
  const accuracy = summary.figures[0]?.[1][0];
  /** @param {import("../types.js").Lesson} lesson */
  function told({ title, text, at }) {
    const show = button(_("Show me"), () => goTo(at), { class: "plain" });
    return [title && el("h3", title), el("p", text, " ", show)];
  }
  const tabs = names.map((name, seat) =>
    command(page, name, "Follow", { "aria-pressed": `${seat === summary.seat}` }, { seat }),
  );
  const lessons = summary.lessons.filter(({ title }) => title).map(told);
  const bestMoments = summary.lessons.filter(({ title }) => !title).map(told);
  const figure = accuracy !== "-" && el("p.accuracy", el("strong", accuracy), " ", _("accuracy"));
  return card(
    page.can("Follow") && actions(tabs),
    warnings(summary.warnings),
    summary.is_graded ? heading(_("Lessons"), figure) : el("h2", _("No grades")),
    lessons.length ? el("ol.numbered", each("li", lessons)) : el("p", summary.no_lesson),
    each("div.message.good", bestMoments),
    summary.next_time && el("p.strong.next-time", summary.next_time),
    actions(
      link(_("Try your worst moves again"), retry_address, PRIMARY),
      link(_("Take the lesson"), summary.lesson_address),
    ),
  );
}

/** @param {Summary} summary @param {number} at @param {(at: number) => unknown} goTo */
export function detailsView(summary, at, goTo) {
  const { worst, words, headings } = summary;
  const rows = worst.map(({ at, grade, grade_name, turn, move, loss }) => {
    const parts = [
      el(`span.grade.${grade}`, grade_name),
      el("span", `${turn}: ${move}`),
      el("span.muted", loss),
    ];
    return el("li", el("button.finding", { type: "button", onclick: () => goTo(at) }, parts));
  });
  const graph = chart(summary.graph_title, summary.graph, [_("First move"), _("Last move")], {
    top: summary.graph_top,
    dots: worst
      .filter(({ seat }) => seat === summary.seat)
      .map(({ at, evaluation, grade }) => ({ at: [at, evaluation], kind: grade })),
    marked: at,
    choose: goTo,
  });
  const own = headings.map(
    (name, n) => /** @type {[string, string]} */ ([name, summary.figures[0]?.[1][n]]),
  );
  const notes = el("p.help", summary.luck_note, " ", summary.level_note);
  const [first, rest] = [rows.slice(0, FIRST_LISTED), rows.slice(FIRST_LISTED)];
  const more = rest.length > 0 && folded(_("More"), el("ol.rows", rest));
  const meanings = words.map(([, meaning]) => el("li", meaning));
  return [
    summary.is_graded && card(graph, figures(own.slice(1)), notes),
    rows.length > 0 && card(_("The costliest moves"), el("ol.rows", first), more),
    words.length > 0 && card(summary.words_title, el("ul", meanings)),
  ];
}
