// The score history, a set of rules at a time.

import { chart } from "../chart.js";
import { link, onChange, select } from "../controls.js";
import { carefulButton } from "../dialogs.js";
import { actions, card, list, pageCard, row, spread } from "../layout.js";
import { _, formatted } from "../text.js";
import { el } from "../view.js";
import { figures, moreRows } from "../widgets.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {import("../types.js").ScoreRow} row @param {Page} page */
function scoreRow({ id, score, accuracy, played, result, player, marks, review_address }, page) {
  const remove = carefulButton(_("Remove"), () => page.send("RemoveScore", { score_id: id }), {
    question: _("Remove the score of {score}?", { score }),
    detail: _("It will no longer count in your history, your records or your rating."),
  });
  const title = [
    el("strong", formatted(score)),
    accuracy && [" · ", _("accuracy {accuracy}", { accuracy })],
  ];
  const note = [el("bdi", [player, result, marks].filter(Boolean).join(" ")), ` · ${played}`];
  return row(title, [note], [link(_("Review"), review_address), remove], `score-${id}`);
}

/** @param {string} title @param {number[]} values @param {number} [top] */
function trend(title, values, top) {
  const points = [...values.entries()];
  return points.length > 1 && chart(title, points, [_("Oldest"), _("Latest")], { top });
}

/** @param {import("../types.js").ScoresState} state @param {Page} page */
export function draw(state, page) {
  const { title, variants, rows } = state;
  if (!variants.length)
    return pageCard(title, el("p", _("Finish a game, and its score will be here.")));
  const choice = select(
    variants.map(({ label, address }) => [address, label]),
    variants[state.chosen]?.address,
    { "aria-label": _("Game and rules"), ...onChange(page.go) },
  );
  const charts = [
    trend(state.trend_title, state.trend),
    trend(_("Accuracy in reviewed games"), state.accuracies, 100),
  ];
  const downloads = state.downloads.map(({ label, address }) =>
    link(_("Save as {file}", { file: label }), address, { download: true }),
  );
  return [
    card(
      spread(el("h1", title), choice),
      figures(Object.entries(state.figures)),
      state.note && el("p.help", state.note),
      el("div.charts", charts),
    ),
    card(
      _("History"),
      page.message(),
      list(rows.map((each) => scoreRow(each, page))),
      actions(moreRows(page, _("Older")), downloads),
    ),
  ];
}
