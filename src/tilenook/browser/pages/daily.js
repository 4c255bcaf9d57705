// A day's puzzles, with the streak, the calendar and the text to share.

import { copyButton, link, REPEATS } from "../controls.js";
import { actions, each, heading, narrowCard, pageCard } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";

/** @param {import("../types.js").PuzzleLink[]} puzzles */
export function puzzleLinks(puzzles) {
  const buttons = puzzles.map(({ title, standing, is_next, is_solved, address }) => {
    const attributes = { class: is_next ? "primary" : is_solved && "solved", href: address };
    return el("a.button", attributes, el("strong", title), el("span", standing));
  });
  return el("div.actions.puzzle-links", buttons);
}

/** @param {import("../types.js").CalendarDay | null} day */
function dayView(day) {
  if (!day?.address) return el("span.muted", day?.number);
  const told = { "aria-label": day.summary, "aria-current": day.is_chosen && "date" };
  const dots = el("small", (day.counts ? "●" : "○").repeat(day.solved));
  return el("a", { href: day.address, class: day.counts && "counts", ...told }, day.number, dots);
}

/** @param {string} href @param {string} arrow @param {string} label */
function turn(href, arrow, label) {
  return link(arrow, href, { "aria-label": label, ...REPEATS }) || el("span");
}

/** @param {import("../types.js").DailyState} state */
export function draw(state) {
  const earlier = turn(state.months_beside[0], "←", _("The month before"));
  const later = turn(state.months_beside[1], "→", _("The month after"));
  const weekdays = each("b", state.weekdays, { "aria-hidden": "true" });
  const sharing = heading(_("Share, with nothing given away"), copyButton("share"));
  return [
    pageCard(
      state.title,
      el("p.muted", `${state.day}. ${state.note}`),
      puzzleLinks(state.puzzles),
      !state.is_today && actions(link(_("Today's puzzles"), "/daily")),
    ),
    state.share && narrowCard(sharing, el("pre.share-text", { id: "share" }, state.share)),
    narrowCard(
      el("p.strong", state.streak),
      el("div.month", earlier, el("h2", state.month), later),
      el("div.calendar", weekdays, state.calendar.map(dayView)),
      el("p.help", _("Each dot is a solved puzzle."), " ", state.rule),
    ),
  ];
}
