// The analysis board: any position, its best moves, and one's own among them.

import { announce } from "../dom.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import {
  askFor,
  button,
  candidateTable,
  copyText,
  howToMove,
  link,
  message,
  playerChip,
  progress,
  REPEATS,
  textField,
  typedIn,
} from "../widgets.js";

/** @typedef {import("../types.js").AnalysisState} State */
/** @typedef {import("../page.js").Page} Page */

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { board } = page.boards;
  const guide = _(
    "Make a move on the board to see it ranked among the best. Choose a move in the list to lay it out, and Play on to see the position after it. Page Up goes back, and Page Down goes on. Nothing here changes the game.",
  );
  return el(
    "div.table.analysis",
    {},
    el(
      "div.above",
      {},
      el("h1", {}, state.heading),
      el(
        "div.players",
        {},
        state.players.map((player) => playerChip(player)),
      ),
      el(
        "div.controls",
        REPEATS,
        button(_("‹ Back"), () => page.send("GoBack"), { disabled: !page.can("GoBack") }),
        state.review_address &&
          button(_("Game's move ›"), () => page.send("FollowGame"), {
            disabled: !page.can("FollowGame"),
          }),
        button(_("Play on ›"), () => playOn(page), {
          class: "primary",
          disabled: !page.can("PlayMove"),
        }),
      ),
    ),
    el("div.middle", {}, el("div.stage", {}, board?.element)),
    el("div.told", {}, page.said.at(-1)?.text ? page.message() : message(state.comment)),
    el(
      "div.below",
      {},
      el(
        "div.ranking",
        {},
        state.thinking
          ? progress(state.thinking)
          : state.candidates && candidateTable(page, state.candidates),
      ),
      el(
        "div.actions.tools",
        {},
        button(state.hands_title, () => setHands(state, page), { disabled: !page.can("SetHands") }),
        button(_("Copy or paste"), () => exchangePosition(state, page)),
        link(_("Review"), state.review_address),
      ),
      el(
        "div",
        {},
        state.warnings.map((text) => message({ text, tone: "warning" })),
      ),
      board?.aside,
      el(
        "details.card",
        {},
        el("summary", {}, _("How to use it")),
        el("p", {}, guide),
        howToMove(board),
        el("p.help", {}, state.variant),
      ),
    ),
  );
}

/** @param {State} state @param {State} before */
export function changed({ comment }, before) {
  if (comment !== before.comment && comment.text) announce(comment.text);
}

/** @param {KeyboardEvent} event @param {State} state @param {Page} page */
export function press({ key }, { review_address }, page) {
  if (key === "PageUp" && page.can("GoBack")) page.send("GoBack");
  if (key === "PageDown" && review_address && page.can("FollowGame")) page.send("FollowGame");
  if (key === "PageDown" && !review_address && page.can("PlayMove")) playOn(page);
  return key === "PageUp" || key === "PageDown";
}

/** What is on the board is played: the player's own tiles, or else the move of the list. @param {Page} page */
async function playOn(page) {
  const { board } = page.boards;
  const text = board?.isBusy?.() ? await board.laidMove?.() : "";
  if (typeof text === "string") page.send("PlayMove", { text });
  else page.say(_("That is no legal move. Finish it, or choose one from the list."), "bad");
}

/** @param {State} state @param {Page} page */
function setHands({ players, hands, hands_title, hands_help }, page) {
  const fields = players.map(({ name, is_to_move }, seat) =>
    textField(`hand-${seat}`, is_to_move ? _("{name}, to move", { name }) : name, {
      value: hands[seat],
      maxlength: 60,
      autocapitalize: "characters",
      autocomplete: "off",
      spellcheck: "false",
      autofocus: is_to_move,
    }),
  );
  /** @param {HTMLFormElement} form */
  const set = (form) => page.ask("SetHands", { hands: typedIn(form) });
  /** @param {HTMLFormElement} form */
  async function fillUp(form) {
    const reply = `${typedIn(form)}` === `${page.state.hands}` ? {} : await set(form);
    return "error" in reply || !page.can("FillHands") ? reply : page.ask("FillHands");
  }
  const help = el("p.help", {}, hands_help, " ", _("Fill up draws the rest at random."));
  askFor(
    hands_title,
    [fields, help],
    [
      [_("Fill up"), fillUp],
      [_("Set"), set],
    ],
  );
}

/** @param {State} state @param {Page} page */
function exchangePosition({ notation, position }, page) {
  const label = _("The position, in {notation}", { notation });
  const field = el(
    "textarea",
    { rows: 6, "aria-label": label, maxlength: 2000, autocapitalize: "off", spellcheck: "false" },
    position,
  );
  /** @param {HTMLFormElement} form */
  async function copy(form) {
    if (copyText(form.querySelector("textarea"))) page.say(_("The position is copied."), "good");
    return {};
  }
  /** @param {HTMLFormElement} form */
  const open = (form) =>
    page.ask("OpenPosition", {
      text: form.querySelector("textarea")?.value.replace(/\s/g, " ") ?? "",
    });
  const help = el("p.help", {}, _("Copy this position, or paste another in its place."));
  askFor(
    label,
    [field, help],
    [
      [_("Copy"), copy],
      [_("Open"), open],
    ],
  );
}
