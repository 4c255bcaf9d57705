// A game in play.

import { showTitle } from "../bar.js";
import { createClocks } from "../clocks.js";
import { announce, isTaken } from "../dom.js";
import { _, formatted } from "../text.js";
import { el } from "../view.js";
import {
  askFor,
  button,
  command,
  confirmed,
  focus,
  howToMove,
  message,
  playerChip,
  REPEATS,
  tell,
  textField,
  typedIn,
} from "../widgets.js";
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
  document.addEventListener("keydown", (event) => pressShortcut(event, page), {
    signal: page.signal,
  });
}

/** @param {State} state @param {Page} page */
export function draw(state, page) {
  const [{ board }, shown] = [page.boards, clocks.get(page)?.(state.clocks) ?? []];
  const chip = (/** @type {string} */ name, /** @type {string} */ score) =>
    playerChip({ name, score, is_to_move: false, is_you: false });
  const players = state.players[1]
    ? state.players.map((player, seat) => playerChip(player, shown[seat]))
    : [
        chip(_("Score"), state.players[0]?.score ?? ""),
        state.best !== null && chip(_("Record"), formatted(state.best)),
      ];
  const handOver = _("Hand over to {name}", { name: state.next_player });
  const hasFailed = page.said.at(-1)?.tone === "bad" && !state.board?.is_active && !state.ending;
  return [
    el("h1.unseen", {}, state.title),
    el(
      "div.table",
      {},
      el(
        "div.above",
        {},
        state.daily && el("p.badge.daily", {}, state.daily),
        el("div.players", {}, players),
        invitationsView(state, page),
        endingView(state, page),
      ),
      el(
        "div.middle",
        {},
        !board && coverView(state, page),
        el("div.stage", { hidden: !board }, board?.element),
      ),
      el(
        "div.told",
        {},
        el(
          "div.status",
          {},
          state.save_error && el("p.message.bad", { role: "alert" }, state.save_error),
          command(page, handOver, "Cover", { class: "primary wide" }) || status(state),
        ),
        board && page.message(),
        state.comment.text && message(state.comment),
        state.offers_take_back && command(page, _("Take it back"), "Undo", { class: "primary" }),
        hasFailed && command(page, _("Try again"), "TryAgain", { class: "plain" }),
      ),
      el(
        "div.below",
        {},
        el("div.actions.tools", {}, tools(state, page)),
        board?.aside,
        chatView(state, page),
        el("p.help", {}, [state.title, state.variant].filter(Boolean).join(" · ")),
      ),
    ),
  ];
}

/** @param {State} state @param {State} before @param {Page} page */
export function changed(state, before, page) {
  const { board, ending } = state;
  if (board?.is_active && state.players.some(({ is_you }) => is_you))
    showTitle(_("Your turn in {game}", { game: state.title }));
  if (board && JSON.stringify(board.position) !== JSON.stringify(before.board?.position)) {
    const told = [board.position.spoken, board.position.news, ending?.result ?? status(state)];
    announce(told.filter(Boolean).join(" "));
  } else if (ending && !before.ending) announce(ending.result);
  else if (ending?.review.length && !before.ending?.review.length)
    announce(
      [...ending.standing, ...ending.review]
        .map(([label, value]) => `${label}: ${value}`)
        .join(" "),
    );
  if (state.comment.text && state.comment !== before.comment) announce(state.comment.text);
  if (ending && !before.ending)
    page.main.querySelector(".result")?.scrollIntoView({ block: "nearest" });
  if (state.next_player && (state.next_player !== before.next_player || !board !== !before.board))
    focus(page, board ? ".status button" : ".cover button");
}

/** @param {State} state */
function status({ activity, autoplay, board, players, waiting }) {
  if (activity && !autoplay) return `${activity.text}… ${Math.round(100 * activity.share)}%`;
  return [board?.is_active && players[1] && _("Your turn."), waiting].filter(Boolean).join(" ");
}

/** @param {State} state @param {Page} page */
function coverView({ next_player: name }, page) {
  return el(
    "section.card.cover",
    {},
    el("h2", {}, name ? _("{name}'s turn", { name }) : _("Your friends have all the seats")),
    el(
      "p",
      {},
      name
        ? _("Go on when only you can see the screen.")
        : _("You can follow the score here, and review the game once it is over."),
    ),
    command(page, name ? _("I am {name}", { name }) : _("Show the board"), "Uncover", {
      class: "primary",
    }),
  );
}

/** @param {State} state @param {Page} page */
function tools(state, page) {
  const faster = SPEEDS.find((speed) => speed > state.autoplay);
  const autoplay = (/** @type {string} */ label) =>
    faster && command(page, label, "Autoplay", REPEATS, { moves_a_second: faster });
  if (state.autoplay) return [command(page, _("Pause"), "StopHelp"), autoplay(_("Faster"))];
  const resign = async () =>
    (await confirmed(_("Resign this game?"), _("Resign"), state.resign_warning)) &&
    page.send("Resign");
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
    command(
      page,
      _("Comments"),
      "SetComments",
      { "aria-pressed": `${state.is_commenting}` },
      { wanted: !state.is_commenting },
    ),
    page.can("Resign") && button(_("Resign"), resign),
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
  const field = textField("name", _("Your name"), {
    value: players.find(({ is_you }) => is_you)?.name,
  });
  askFor(_("Change name"), field, [
    [_("Change"), (form) => page.ask("Rename", { name: typedIn(form)[0] ?? "" })],
  ]);
}

/** @param {State} state @param {Page} page */
function showHelp({ title, guide }, page) {
  const aids = page.can("Undo") && [
    el("p.for-keyboards", {}, _("Press * for a hint, and Ctrl-Z to undo.")),
    el("p", {}, _("A hint gives the idea first, then the place, and then the move.")),
    el("p", {}, _("With Comments, the coach judges each move as soon as you have made it.")),
    el("p", {}, _("A game with hints, comments or an undone move never counts as a best.")),
  ];
  tell(_("How to play {game}", { game: title }), guide, howToMove(page.boards.board), aids);
}

/** @param {KeyboardEvent} event @param {Page} page */
function pressShortcut(event, page) {
  if (page.state?.ending && /^[rg]$/.test(event.key) && !event.repeat && !isTaken(event))
    /** @type {HTMLElement | null} */ (
      page.main.querySelector(`[aria-keyshortcuts=${event.key}]`)
    )?.click();
  const helps = page.state && page.can("Undo");
  const act =
    event.ctrlKey || event.metaKey
      ? helps && { z: () => undo(page), y: () => page.send("Redo") }[event.key]
      : { "?": () => showHelp(page.state, page), "*": helps && (() => page.send("AskHint")) }[
          event.key
        ];
  if (!act || /** @type {Element} */ (event.target).closest("input, dialog")) return;
  event.preventDefault();
  act();
}
