// A round of practice: positions to try again, and words to learn.

import { announce } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { command, focus, link, message, progress, rematchOffer } from "../widgets.js";
import { answersView, cardView } from "./round-card.js";

/** @typedef {import("../types.js").RoundState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const [{ board }, done] = [page.boards, link(_("Done"), state.done_address)];
  const place = el("h1", {}, state.topic, " ", el("small", {}, state.count));
  const tools = el(
    "div.actions",
    {},
    command(page, _("Nudge"), "Nudge"),
    command(page, _("Show the answer"), "Reveal"),
    command(page, _("Skip"), "Skip"),
    command(page, _("Next"), "Next", { class: "primary" }),
    done,
  );
  const told = state.working
    ? message({ text: `${state.working.text}…`, tone: "muted" })
    : page.message();
  let body;
  if (board)
    body = el(
      "div.table.round",
      {},
      el("div.above", {}, place, message(state.comment), tools),
      el("div.middle", {}, el("div.stage", {}, board.element)),
      el("div.told", {}, told),
    );
  else if (state.card)
    body = el(
      "section.card.narrow.drill",
      {},
      place,
      el("div.stage", {}, cardView(state.card, state.count, page)),
      message(state.comment),
      told,
      tools,
      answersView(state.card),
    );
  else if (state.working)
    body = el(
      "section.card.narrow",
      {},
      el("h1", {}, state.is_quiz ? state.topic : _("Reviewing your games…")),
      progress(state.working),
    );
  else {
    const again = command(page, _("Another round"), "AnotherRound", { class: "primary" });
    const play = state.left && link(_("Play a game"), "/", "primary");
    body = el(
      "section.card.narrow",
      {},
      el("h1", {}, state.result),
      el("p", {}, state.left),
      told,
      el("div.actions", {}, again || play, done),
    );
  }
  return [rematchOffer(page), body];
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed(state, before, page) {
  const told = state.comment.text || state.card?.question;
  if (told && (state.comment !== before.comment || state.count !== before.count)) announce(told);
  // On a phone, a keyboard would cover the tiles that are there to be tapped.
  const isTyped = !state.card?.tiles.length || matchMedia("(hover: hover)").matches;
  if (isTyped && page.can("AnswerCard")) focus(page, ".drill input");
  if (page.can("Next") && !before.actions?.includes("Next"))
    focus(page, "button.primary:not(fieldset *, .board *)");
  else if (!state.count && before.count) focus(page, "button.primary");
}

/** A choice is made by its first letter. @param {KeyboardEvent} event @param {State} state @param {Page} page */
export function press({ key }, { card }, page) {
  const text = card?.choices.find(([initial]) => initial === key.toLowerCase());
  return Boolean(text && page.can("AnswerCard") && page.send("AnswerCard", { text }));
}
