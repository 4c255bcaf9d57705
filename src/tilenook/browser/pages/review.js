// A review: lessons first, and a board to step through the game on.

import { button, command, link, links, PRIMARY, REPEATS } from "../controls.js";
import { announce } from "../dom.js";
import { actions, card } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { candidateTable, progress, rematchOffer } from "../widgets.js";
import { detailsView, lessonsView } from "./review-summary.js";

/** @typedef {import("../types.js").ReviewState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { summary, reviewing } = state;
  const goTo = (/** @type {number} */ at) => move(page, page.send("GoTo", { at }));
  const waiting = reviewing
    ? progress(reviewing)
    : link(_("Review"), state.review_address, PRIMARY);
  const files = actions(
    link(_("Back to the game"), state.game_address),
    !state.is_rematch_waiting &&
      command(page, state.names[1] ? _("Rematch") : _("Play again"), "Rematch"),
    links(state.downloads, { download: true }),
  );
  const columns = el(
    "div.review",
    el("div.lessons", summary ? lessonsView(summary, state, page, goTo) : card(waiting)),
    stepper(state, page),
    el("div.details", summary && detailsView(summary, state.at, goTo), files),
  );
  return [rematchOffer(page), el("h1", state.title), el("p.muted", state.headline), columns];
}

/** @param {State} state @param {Page} page */
function stepper(state, page) {
  const [{ board }, { at, candidates }] = [page.boards, state];
  /** @param {string} label @param {string} name @param {boolean} forwards */
  const mistake = (label, name, forwards) =>
    page.can("ToMistake") &&
    button(label, () => move(page, page.send("ToMistake", { forwards })), { "aria-label": name });
  /** @param {string} label @param {string} name @param {number} moves */
  const step = (label, name, moves) =>
    button(label, () => move(page, page.send("StepBy", { moves })), { "aria-label": name });
  /** @param {{target: HTMLInputElement}} event */
  async function oninput({ target }) {
    // One position at a time is asked for, so that a drag does not queue hundreds.
    for (let asked = -1; !page.connection.next() && asked !== target.valueAsNumber; ) {
      asked = target.valueAsNumber;
      await page.send("GoTo", { at: asked });
    }
  }
  const slider = { type: "range", min: 0, max: state.moves, "aria-label": _("Move"), oninput };
  const hidesBetter = board?.marksOverlap && candidates?.rows[0]?.kind !== "played";
  const laying = actions(
    command(page, _("Show the move played"), "Lay", {}, { index: -1 }),
    hidesBetter && command(page, _("Show the better move"), "Lay", {}, { index: 0 }),
  );
  return el(
    "section.card.stepper",
    { "aria-label": _("The game, move by move") },
    el("h2", state.heading),
    el(
      "div.controls",
      { hidden: !page.can("StepBy"), ...REPEATS },
      mistake(_("‹ Mistake"), _("Previous mistake"), false),
      step("‹", _("Previous move"), -1),
      step("›", _("Next move"), 1),
      mistake(_("Mistake ›"), _("Next mistake"), true),
    ),
    el("div.stage", board?.element),
    page.message(state.comment),
    page.can("GoTo") && el("input", slider),
    actions(
      link(_("Analyse"), state.analysis_address),
      command(page, _("Play on from here"), "PlayOn", {}, { at }),
    ),
    candidates && el("div", laying, candidateTable(page, candidates)),
  );
}

/** Bring the board into sight once a step is made. @param {Page} page @param {Promise<unknown>} step */
async function move({ main }, step) {
  await step;
  const [heading, board] = [".stepper h2", ".surface"].map((part) =>
    main.querySelector(part)?.getBoundingClientRect(),
  );
  if (heading && board && (heading.top < 0 || board.bottom > innerHeight))
    main.querySelector(".stepper")?.scrollIntoView();
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed({ heading, comment, at }, before, { main }) {
  if (comment !== before.comment || heading !== before.heading)
    announce(`${heading}. ${comment.text}`);
  /** @type {HTMLInputElement | null} */
  const slider = main.querySelector("[type=range]:not(:active)");
  if (slider) slider.valueAsNumber = at;
}

/** @param {KeyboardEvent} event @param {State} _state @param {Page} page */
export function press({ key }, _state, page) {
  const moves = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (moves && page.can("StepBy")) move(page, page.send("StepBy", { moves }));
  if (/^[np]$/.test(key) && page.can("ToMistake"))
    move(page, page.send("ToMistake", { forwards: key === "n" }));
  return Boolean(moves);
}
