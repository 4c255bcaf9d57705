// A day's puzzles, with the streak, the calendar and the text to share.

import { _ } from "../text.js";
import { el } from "../view.js";
import { copyButton, link } from "../widgets.js";

/** @param {import("../types.js").PuzzleLink[]} puzzles */
export function puzzleLinks(puzzles) {
  const links = puzzles.map(({ title, standing, is_next, is_solved, address }) =>
    el(
      "a.button",
      { class: is_next ? "primary" : is_solved && "solved", href: address },
      el("strong", {}, title),
      el("span", {}, standing),
    ),
  );
  return el("div.puzzle-links", {}, links);
}

/** @param {import("../types.js").CalendarDay | null} day */
function dayView(day) {
  if (!day?.address) return el("span.muted", {}, day?.number);
  return el(
    "a",
    {
      href: day.address,
      class: day.counts && "counts",
      "aria-label": day.summary,
      "aria-current": day.is_chosen && "date",
    },
    day.number,
    el("small", {}, (day.counts ? "●" : "○").repeat(day.solved)),
  );
}

/** @param {string} href @param {string} arrow @param {string} label */
function turn(href, arrow, label) {
  return href
    ? el("a.button", { href, "aria-label": label, "data-repeats": true }, arrow)
    : el("span");
}

/** @param {import("../types.js").DailyState} state */
export function draw(state) {
  const [earlier, later] = state.months_beside;
  return [
    el(
      "section.card.narrow",
      {},
      el("h1", {}, state.title),
      el("p.muted", {}, `${state.day}. ${state.note}`),
      puzzleLinks(state.puzzles),
      !state.is_today && el("div.actions", {}, link(_("Today's puzzles"), "/daily")),
    ),
    state.share &&
      el(
        "section.card.narrow",
        {},
        el(
          "div.spread",
          {},
          el("h2", {}, _("Share, with nothing given away")),
          copyButton("share"),
        ),
        el("pre.share-text", { id: "share" }, state.share),
      ),
    el(
      "section.card.narrow",
      {},
      el("p.strong", {}, state.streak),
      el(
        "div.month",
        {},
        turn(earlier, "←", _("The month before")),
        el("h2", {}, state.month),
        turn(later, "→", _("The month after")),
      ),
      el(
        "div.calendar",
        {},
        state.weekdays.map((name) => el("b", { "aria-hidden": "true" }, name)),
        state.calendar.map(dayView),
      ),
      el("p.help", {}, _("Each dot is a solved puzzle."), " ", state.rule),
    ),
  ];
}
