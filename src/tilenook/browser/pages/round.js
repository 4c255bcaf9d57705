// A round of practice: positions to try again, and words to learn.

import { command, link, PRIMARY } from "../controls.js";
import { announce } from "../dom.js";
import { actions, pageCard, table } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { focus, message, progress, rematchOffer } from "../widgets.js";
import { answersView, cardView } from "./round-card.js";

/** @typedef {import("../types.js").RoundState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  return [
    rematchOffer(page),
    page.boards.board || state.card ? drillView(state, page) : restView(state, page),
  ];
}

/** @param {State} state @param {Page} page */
function drillView({ topic, count, comment, card, working, done_address }, page) {
  const place = el("h1", topic, " ", el("small", count));
  const buttons = actions(
    command(page, _("Nudge"), "Nudge"),
    command(page, _("Show the answer"), "Reveal"),
    command(page, _("Skip"), "Skip"),
    command(page, _("Next"), "Next", PRIMARY),
    link(_("Done"), done_address),
  );
  const told = working ? el("p.message.muted", `${working.text}…`) : page.message();
  if (!card) return table("round", page, { above: [place, message(comment), buttons], told });
  const parts = [el("div.stage", cardView(card, count, page)), message(comment), told, buttons];
  return el("section.card.narrow.drill", place, parts, answersView(card));
}

/** Before the first drill, or after the last. @param {State} state @param {Page} page */
function restView({ topic, working, is_quiz, result, left, done_address }, page) {
  if (working) return pageCard(is_quiz ? topic : _("Reviewing your games…"), progress(working));
  const again = command(page, _("Another round"), "AnotherRound", PRIMARY);
  const play = left && link(_("Play a game"), "/", PRIMARY);
  const buttons = actions(again || play, link(_("Done"), done_address));
  return pageCard(result, el("p", left), page.message(), buttons);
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
