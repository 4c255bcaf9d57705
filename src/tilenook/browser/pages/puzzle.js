// One daily puzzle, on its game's own board: the tries, and then the answer.

import { command, link, PRIMARY, REPEATS, steadyCommand } from "../controls.js";
import { carefulButton } from "../dialogs.js";
import { announce } from "../dom.js";
import { spread, table, tools } from "../layout.js";
import { _, sentences } from "../text.js";
import { el } from "../view.js";
import { focus, howToMove, message } from "../widgets.js";

/** @typedef {import("../types.js").PuzzleState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { board } = page.boards;
  const remarks = state.remarks.map((each) =>
    each.tone === "text" ? el("p", each.text) : message(each),
  );
  // The steps stand above the remarks, whose length changes, so that they stay under the finger.
  const steps = state.phase === "over" && [
    steadyCommand(page, _("Step back"), "StepBack"),
    steadyCommand(page, _("Next step"), "StepOn"),
  ];
  const title = spread(el("h1", state.title), el("span.badge", state.heading));
  const above = [title, el("div.actions", REPEATS, steps), el("div", remarks)];
  const told = [
    state.save_error ? el("p.message.bad", state.save_error) : page.message(),
    tools(toolButtons(state, page)),
    el("div.how-to-move", howToMove(board, "help")),
  ];
  return table("puzzle", page, { above, told }, { "data-phase": state.phase });
}

/** @param {State} state @param {Page} page */
function toolButtons({ next_address, day_address }, page) {
  const question = _("Give up, and see the answer?");
  return page.can("GiveUp")
    ? [
        command(page, _("Try again"), "NextTry", PRIMARY),
        carefulButton(_("Give up"), () => page.send("GiveUp"), { question }),
        link(_("All puzzles"), day_address),
      ]
    : [
        link(_("Next puzzle"), next_address, PRIMARY),
        link(_("Results"), day_address, next_address ? {} : PRIMARY),
      ];
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed(state, before, page) {
  const [isNew, position] = [state.phase !== before.phase, state.board?.position];
  const told = state.remarks.slice(isNew ? 0 : 1).map(({ text }) => text);
  announce(sentences(position.spoken || position.news, isNew && `${state.heading}.`, ...told));
  if (isNew) focus(page, ".tools .primary");
}

/** @param {KeyboardEvent} event @param {State} _state @param {Page} page */
export function press({ key }, _state, page) {
  const step = /** @type {const} */ ({ ArrowLeft: "StepBack", ArrowRight: "StepOn" })[key];
  return step && page.can(step) && Boolean(page.send(step));
}
