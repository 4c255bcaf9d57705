// A round of practice: positions to try again, and words to learn.

import { announce } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { command, focus, link, message, progress, rematchOffer, typedIn } from "../widgets.js";

/** @typedef {import("../types.js").RoundState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const [{ board }, done] = [page.boards, link(_("Done"), state.done_address)];
  const place = el("h1", {}, state.topic, " ", el("small", {}, state.count));
  const tools = el(
    "div.actions",
    {},
    command(page, _("Nudge"), "Nudge") || command(page, _("Show the answer"), "Reveal"),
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
      el("div.stage", {}, cardView(state.card, state, page)),
      message(state.comment),
      told,
      tools,
    );
  else if (state.working)
    body = el(
      "section.card.narrow",
      {},
      el("h1", {}, _("Reviewing your games…")),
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

/** @param {import("../types.js").CardState} card @param {State} state @param {Page} page */
function cardView({ question, choices, subject }, { count }, page) {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const [text = ""] = typedIn(/** @type {HTMLFormElement} */ (event.target));
    if (text.trim()) page.send("AnswerCard", { text });
  }
  const field = el("input", {
    type: "text",
    "aria-label": _("Your answer"),
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  const buttons = choices.map((text) =>
    el(
      "button",
      { type: "button", onclick: () => page.send("AnswerCard", { text }) },
      text.charAt(0).toUpperCase() + text.slice(1),
    ),
  );
  return el(
    "form",
    { id: `card ${count}`.replaceAll(" ", "-"), onsubmit },
    el(
      "div.subject",
      { "aria-hidden": "true" },
      [...subject].map((letter) => el("span", {}, letter)),
    ),
    el("h2", {}, question),
    el(
      "fieldset.actions",
      { "aria-label": _("Answer"), disabled: !page.can("AnswerCard") },
      choices.length ? buttons : [field, el("button.primary", {}, _("Answer"))],
    ),
  );
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed(state, before, page) {
  const told = state.comment.text || state.card?.question;
  if (told && (state.comment !== before.comment || state.count !== before.count)) announce(told);
  if (state.count !== before.count) focus(page, ".drill input");
  if (page.can("Next") && !before.actions?.includes("Next"))
    focus(page, "button.primary:not(fieldset *, .board *)");
}

/** A choice is made by its first letter. @param {KeyboardEvent} event @param {State} state @param {Page} page */
export function press({ key }, { card }, page) {
  const text = card?.choices.find(([initial]) => initial === key.toLowerCase());
  return Boolean(text && page.can("AnswerCard") && page.send("AnswerCard", { text }));
}
