// What a review says of one player's whole game.

import { chart } from "../chart.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { button, command, figures, link, message } from "../widgets.js";

/** @typedef {import("../types.js").ReviewSummary} Summary */

const FIRST_LISTED = 8;

/** @param {Summary} summary @param {import("../types.js").ReviewState} state
 * @param {import("../page.js").Page} page @param {(at: number) => unknown} goTo */
export function lessonsView(summary, { names, retry_address }, page, goTo) {
  const accuracy = summary.figures[0]?.[1][0];
  /** @param {import("../types.js").Lesson} lesson */
  const told = ({ title, text, at }) => [
    title && el("h3", {}, title),
    el(
      "p",
      {},
      text,
      " ",
      button(_("Show me"), () => goTo(at), { class: "plain" }),
    ),
  ];
  const tabs = names.map((name, seat) =>
    command(page, name, "Follow", { "aria-pressed": `${seat === summary.seat}` }, { seat }),
  );
  const lessons = summary.lessons
    .filter(({ title }) => title)
    .map((each) => el("li", {}, told(each)));
  return el(
    "section.card",
    {},
    page.can("Follow") && el("div.actions", {}, tabs),
    el(
      "div",
      {},
      summary.warnings.map((text) => message({ text, tone: "warning" })),
    ),
    el(
      "div.spread",
      {},
      el("h2", {}, summary.is_graded ? _("Lessons") : _("No grades")),
      summary.is_graded &&
        accuracy !== "-" &&
        el("p.accuracy", {}, el("strong", {}, accuracy), " ", _("accuracy")),
    ),
    lessons.length ? el("ol.numbered", {}, lessons) : el("p", {}, summary.no_lesson),
    summary.lessons
      .filter(({ title }) => !title)
      .map((each) => el("div.message.good", {}, told(each))),
    summary.next_time && el("p.strong.next-time", {}, summary.next_time),
    el(
      "div.actions",
      {},
      link(_("Try your worst moves again"), retry_address, "primary"),
      link(_("Take the lesson"), summary.lesson_address),
    ),
  );
}

/** @param {Summary} summary @param {number} at @param {(at: number) => unknown} goTo */
export function detailsView(summary, at, goTo) {
  const { worst, words, headings } = summary;
  const rows = worst.map(({ at, grade, grade_name, turn, move, loss }) =>
    el(
      "li",
      {},
      el(
        "button.finding",
        { type: "button", onclick: () => goTo(at) },
        el("span.grade", { class: grade }, grade_name),
        el("span", {}, `${turn}: ${move}`),
        el("span.muted", {}, loss),
      ),
    ),
  );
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
  return [
    summary.is_graded &&
      el(
        "section.card",
        {},
        graph,
        figures(own.slice(1)),
        el("p.help", {}, summary.luck_note, " ", summary.level_note),
      ),
    rows.length > 0 &&
      el(
        "section.card",
        {},
        el("h2", {}, _("The costliest moves")),
        el("ol.rows", {}, rows.slice(0, FIRST_LISTED)),
        rows.length > FIRST_LISTED &&
          el(
            "details",
            {},
            el("summary", {}, _("More")),
            el("ol.rows", {}, rows.slice(FIRST_LISTED)),
          ),
      ),
    words.length > 0 &&
      el(
        "section.card",
        {},
        el("h2", {}, summary.words_title),
        el(
          "ul",
          {},
          words.map(([, meaning]) => el("li", {}, meaning)),
        ),
      ),
  ];
}
