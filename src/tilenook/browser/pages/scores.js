// The score history, a set of rules at a time.

import { chart } from "../chart.js";
import { _, formatted } from "../text.js";
import { el } from "../view.js";
import { button, command, confirmed, downloadLink, figures, link } from "../widgets.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {import("../types.js").ScoreRow} row @param {Page} page */
function scoreRow({ id, score, accuracy, played, result, player, marks, review_address }, page) {
  async function remove() {
    const detail = _("It will no longer count in your history, your records or your rating.");
    if (await confirmed(_("Remove the score of {score}?", { score }), _("Remove"), detail))
      page.send("RemoveScore", { score_id: id });
  }
  return el(
    "li.spread",
    { id: `score-${id}` },
    el(
      "div",
      {},
      el(
        "p",
        {},
        el("strong", {}, formatted(score)),
        accuracy && [" · ", _("accuracy {accuracy}", { accuracy })],
      ),
      el(
        "p.help",
        {},
        el("bdi", {}, [player, result, marks].filter(Boolean).join(" ")),
        ` · ${played}`,
      ),
    ),
    el("div.actions", {}, link(_("Review"), review_address), button(_("Remove"), remove)),
  );
}

/** @param {string} title @param {number[]} values @param {number} [top] */
function trend(title, values, top) {
  return (
    values.length > 1 &&
    chart(
      title,
      values.map((value, n) => [n, value]),
      [_("Oldest"), _("Latest")],
      { top },
    )
  );
}

/** @param {import("../types.js").ScoresState} state @param {Page} page */
export function draw(state, page) {
  const { title, variants, rows } = state;
  if (!variants.length)
    return el(
      "section.card.narrow",
      {},
      el("h1", {}, title),
      el("p", {}, _("Finish a game, and its score will be here.")),
    );
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => page.go(variants[target.selectedIndex]?.address ?? "/scores");
  const options = variants.map(({ label }, at) =>
    el("option", { selected: at === state.chosen }, label),
  );
  const older =
    rows.length < state.count &&
    command(page, _("Older"), "ShowRows", {}, { skip: 0, count: rows.length + 50 });
  return [
    el(
      "section.card",
      {},
      el(
        "div.spread",
        {},
        el("h1", {}, title),
        el("select", { "aria-label": _("Game and rules"), onchange }, options),
      ),
      figures(Object.entries(state.figures)),
      state.note && el("p.help", {}, state.note),
      el(
        "div.charts",
        {},
        trend(state.trend_title, state.trend),
        trend(_("Accuracy in reviewed games"), state.accuracies, 100),
      ),
    ),
    el(
      "section.card",
      {},
      el("h2", {}, _("History")),
      page.message(),
      el(
        "ul.rows",
        {},
        rows.map((row) => scoreRow(row, page)),
      ),
      el(
        "div.actions",
        {},
        older,
        state.downloads.map(({ label, address }) =>
          downloadLink({ label: _("Save as {file}", { file: label }), address }),
        ),
      ),
    ),
  ];
}
