// A game in play.

import { showTitle } from "../bar.js";
import { createClocks } from "../clocks.js";
import { button, command, PRIMARY, REPEATS, textField } from "../controls.js";
import { askFor, carefulButton, confirmed, tell } from "../dialogs.js";
import { announce, inputById, isTaken } from "../dom.js";
import { table, tools } from "../layout.js";
import { _, formatted, sentences } from "../text.js";
import { el } from "../view.js";
import { bringIntoSight, focus, howToMove, message, percentDone, playerChips } from "../widgets.js";
import { chatView } from "./chat.js";
import { endingView } from "./ending.js";
import { invitationsView } from "./invitations.js";

/** @typedef {import("../types.js").PlayState} State */
/** @typedef {import("../page.js").Page} Page */

const SPEEDS = [2, 4, 10, 60];

/** @type {WeakMap<Page, ReturnType<typeof createClocks>>} */
const clocks = new WeakMap();

/** @param {State} _state @param {Page} page */
export async function load(_state, page) {
  if (clocks.has(page)) return;
  clocks.set(page, createClocks(page));
  const { signal } = page;
  document.addEventListener("keydown", (event) => pressShortcut(event, page), { signal });
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const { board } = page.boards;
  const alone = [{ name: _("Score"), score: state.players[0]?.score }];
  if (state.best !== null) alone.push({ name: _("Record"), score: formatted(state.best) });
  const handOver = _("Hand over to {name}", { name: state.next_player });
  const hasFailed = page.said.at(-1)?.tone === "bad" && !state.board?.is_active && !state.ending;
  const standing = [
    state.save_error && el("p.message.bad", { role: "alert" }, state.save_error),
    command(page, handOver, "Cover", { class: "primary wide" }) || status(state),
  ];
  const parts = {
    above: [
      state.daily && el("p.badge.daily", state.daily),
      playerChips(state.players[1] ? state.players : alone, clocks.get(page)?.(state.clocks)),
      invitationsView(state, page),
      endingView(state, page),
    ],
    cover: !board && coverView(state, page),
    told: [
      el("div.status", standing),
      board && page.message(),
      state.comment.text && message(state.comment),
      state.offers_take_back && command(page, _("Take it back"), "Undo", PRIMARY),
      hasFailed && command(page, _("Try again"), "TryAgain", { class: "plain" }),
    ],
    below: [
      tools(toolButtons(state, page)),
      board?.aside,
      chatView(state, page),
      el("p.help", [state.title, state.variant].filter(Boolean).join(" · ")),
    ],
  };
  return [el("h1.unseen", state.title), table("", page, parts)];
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed(state, before, page) {
  const { board, ending } = state;
  if (board?.is_active && state.players.some(({ is_you }) => is_you))
    showTitle(_("Your turn in {game}", { game: state.title }));
  if (board && JSON.stringify(board.position) !== JSON.stringify(before.board?.position)) {
    announce(
      sentences(board.position.spoken, board.position.news, ending?.result ?? status(state)),
    );
  } else if (board?.is_active && !before.board?.is_active) announce(status(state));
  else if (ending && !before.ending) announce(ending.result);
  else if (ending?.review.length && !before.ending?.review.length) {
    const rows = [...ending.standing, ...ending.review];
    announce(rows.map(([label, value]) => `${label}: ${value}`).join(" "));
  }
  if (state.comment.text && state.comment !== before.comment) announce(state.comment.text);
  if (state.hint_label !== before.hint_label && page.said.at(-1)?.tone === "good")
    bringIntoSight(page, ".told .message");
  if (ending && !before.ending) bringIntoSight(page, ".result");
  if (state.next_player && (state.next_player !== before.next_player || !board !== !before.board))
    focus(page, board ? ".status button" : ".cover button");
}

/** @param {State} state */
function status({ activity, autoplay, board, players, waiting }) {
  if (activity && !autoplay) return percentDone(activity);
  return sentences(board?.is_active && players[1] && _("Your turn."), waiting);
}

/** @param {State} state @param {Page} page */
function coverView({ next_player: name }, page) {
  const title = name ? _("{name}'s turn", { name }) : _("Your friends have all the seats");
  const told = name
    ? _("Go on when only you can see the screen.")
    : _("You can follow the score here, and review the game once it is over.");
  const label = name ? _("I am {name}", { name }) : _("Show the board");
  const uncover = command(page, label, "Uncover", PRIMARY);
  return el("section.card.cover", el("h2", title), el("p", told), uncover);
}

/** @param {State} state @param {Page} page */
function toolButtons(state, page) {
  const faster = SPEEDS.find((speed) => speed > state.autoplay);
  const autoplay = (/** @type {string} */ label) =>
    faster && command(page, label, "Autoplay", REPEATS, { moves_a_second: faster });
  if (state.autoplay) return [command(page, _("Pause"), "StopHelp"), autoplay(_("Faster"))];
  const resigning = { question: _("Resign this game?"), detail: state.resign_warning };
  const pressed = { "aria-pressed": `${state.is_commenting}` };
  // While a bot thinks, the hint keeps its place.
  const hint =
    page.can("Undo") &&
    !state.ending &&
    button(state.hint_label, () => page.send("AskHint"), { "data-hint": true, ...REPEATS });
  return [
    command(page, _("Cancel"), "StopHelp") || hint,
    page.can("Undo") && button(_("Undo"), () => undo(page), REPEATS),
    command(page, _("Redo"), "Redo", REPEATS),
    autoplay(_("Autoplay")),
    command(page, _("Comments"), "SetComments", pressed, { wanted: !state.is_commenting }),
    page.can("Resign") && carefulButton(_("Resign"), () => page.send("Resign"), resigning),
    page.can("Rename") && button(_("Change name"), () => rename(state, page)),
    button(_("Help"), () => showHelp(state, page)),
  ];
}

/** @param {Page} page */
async function undo(page) {
  const why = _("It will be under way again, and marked as helped.");
  if (!page.state.ending || (await confirmed(_("Undo the end of this game?"), _("Undo"), why)))
    page.send("Undo");
}

/** @param {State} state @param {Page} page */
function rename({ players }, page) {
  const value = players.find(({ is_you }) => is_you)?.name;
  const change = () => page.ask("Rename", { name: inputById("name").value });
  askFor(_("Change name"), textField("name", _("Your name"), { value }), { [_("Change")]: change });
}

/** @param {State} state @param {Page} page */
function showHelp({ title, guide }, page) {
  const aids = page.can("Undo") && [
    el("p.for-keyboards", _("Press * for a hint, and Ctrl-Z to undo.")),
    el("p", _("A hint gives the idea first, then the place, and then the move.")),
    el("p", _("With Comments, the coach judges each move as soon as you have made it.")),
    el("p", _("A game with hints, comments or an undone move never counts as a best.")),
  ];
  tell(_("How to play {game}", { game: title }), guide, howToMove(page.boards.board), aids);
}

/** @param {KeyboardEvent} event @param {Page} page */
function pressShortcut(event, page) {
  /** @type {HTMLElement | null} */
  const keyed = /^[rg]$/.test(event.key)
    ? page.main.querySelector(`[aria-keyshortcuts=${event.key}]`)
    : null;
  if (!(event.repeat || isTaken(event))) keyed?.click();
  const helps = page.state && page.can("Undo");
  /** @type {Record<string, (() => unknown) | undefined>} */
  const withControl = helps ? { z: () => undo(page), y: () => page.send("Redo") } : {};
  /** @type {Record<string, (() => unknown) | false>} */
  const alone = {
    "?": () => showHelp(page.state, page),
    "*": helps && (() => page.send("AskHint")),
  };
  const act = event.ctrlKey || event.metaKey ? withControl[event.key] : alone[event.key];
  if (!act || /** @type {Element} */ (event.target).closest("input, dialog")) return;
  event.preventDefault();
  act();
}
