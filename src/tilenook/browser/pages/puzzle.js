// One daily puzzle, on its game's own board: the tries, and then the answer.

import { announce } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import {
  button,
  command,
  confirmed,
  focus,
  howToMove,
  link,
  message,
  REPEATS,
} from "../widgets.js";

/** @typedef {import("../types.js").PuzzleState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { board } = page.boards;
  const remarks = state.remarks.map((each) =>
    each.tone === "text" ? el("p", {}, each.text) : message(each),
  );
  // The steps stand above the remarks, whose length changes, so that they stay under the finger.
  const steps =
    state.phase === "over" &&
    el(
      "div.actions",
      {},
      button(_("Step back"), () => page.send("StepBack"), {
        disabled: !page.can("StepBack"),
        ...REPEATS,
      }),
      button(_("Next step"), () => page.send("StepOn"), {
        disabled: !page.can("StepOn"),
        ...REPEATS,
      }),
    );
  const title = el(
    "div.spread",
    {},
    el("h1", {}, state.title),
    el("span.badge", {}, state.heading),
  );
  return el(
    "div.table.puzzle",
    { "data-phase": state.phase },
    el("div.above", {}, title, steps, el("div", {}, remarks)),
    el("div.middle", {}, el("div.stage", {}, board?.element)),
    el(
      "div.told",
      {},
      state.save_error ? message({ text: state.save_error, tone: "bad" }) : page.message(),
      el("div.actions.tools", {}, tools(state, page)),
      el("div.how-to-move", {}, howToMove(board, "help")),
    ),
  );
}

/** @param {State} state @param {Page} page */
function tools({ next_address, day_address }, page) {
  const giveUp = async () =>
    (await confirmed(_("Give up, and see the answer?"), _("Give up"))) && page.send("GiveUp");
  return page.can("GiveUp")
    ? [
        command(page, _("Try again"), "NextTry", { class: "primary" }),
        button(_("Give up"), giveUp),
        link(_("All puzzles"), day_address),
      ]
    : [
        link(_("Next puzzle"), next_address, "primary"),
        link(_("Results"), day_address, next_address ? "" : "primary"),
      ];
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed(state, before, page) {
  const [isNew, position] = [state.phase !== before.phase, state.board?.position];
  const told = state.remarks.slice(isNew ? 0 : 1).map(({ text }) => text);
  announce(
    [position.spoken || position.news, isNew && `${state.heading}.`, ...told]
      .filter(Boolean)
      .join(" "),
  );
  if (isNew) focus(page, ".tools .primary");
}

/** @param {KeyboardEvent} event @param {State} _state @param {Page} page */
export function press({ key }, _state, page) {
  const step = /** @type {const} */ ({ ArrowLeft: "StepBack", ArrowRight: "StepOn" })[key];
  return step && page.can(step) && Boolean(page.send(step));
}
