// The first page: what waits for the person, the games, those that are under way, and the day's puzzles.

import { loadPicture } from "../boards.js";
import { command, link, PRIMARY } from "../controls.js";
import { actions, card, heading, list, row } from "../layout.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { puzzleLinks } from "./daily.js";
import { gameRow } from "./games.js";

/** @type {Map<string, HTMLElement>} */
const pictures = new Map();

/** @param {import("../types.js").HomeState} state */
export function load({ games }) {
  const missing = games.filter(({ name, has_board }) => has_board && !pictures.has(name));
  return Promise.all(missing.map(async ({ name }) => pictures.set(name, await loadPicture(name))));
}

/** @param {import("../types.js").GameCard} game */
function gameCard({ name, title, about, has_board }) {
  const named = { ...PRIMARY, "aria-label": _("Play {game}", { game: title }) };
  return el(
    "section.card.game-card",
    el("div.picture", { "aria-hidden": "true" }, pictures.get(name)),
    el("div", el("h2", title), el("p.muted", about)),
    has_board
      ? actions(link(_("Play"), `/new/${name}`, named))
      : el("p.help", _("It is played in a terminal, with: tilenook {name}", { name })),
  );
}

/** A card that leads to another page.
 * @param {import("../view.js").Children} told @param {string} label @param {string} address */
function offer(told, label, address) {
  return el(
    "section.card.spread",
    typeof told === "string" ? el("p", told) : told,
    link(label, address),
  );
}

/** @param {import("../types.js").SuggestedLesson} lesson */
function lessonCard({ game, title, why, address }) {
  const name = el("h2", _("A lesson for you in {game}: {title}", { game, title }));
  return offer(el("div", name, el("p.muted", why)), _("Take the lesson"), address);
}

/** @param {import("../types.js").ChallengeRow} challenge @param {import("../page.js").Page} page */
function challengeRow({ id, text, rules, awaits_you, drop_label }, page) {
  const answers = awaits_you && [
    command(page, _("Accept"), "AnswerChallenge", PRIMARY, { id, accepts: true }),
    command(page, _("Decline"), "AnswerChallenge", {}, { id, accepts: false }),
  ];
  const drop = drop_label && command(page, drop_label, "DropChallenge", {}, { id });
  return row(awaits_you ? el("strong", text) : text, [rules], [answers, drop], `challenge-${id}`);
}

/** @param {import("../types.js").HomeState} state @param {import("../page.js").Page} page */
function waitingView({ waiting, challenges }, page) {
  const isYours = waiting.length > 0 || challenges.some(({ awaits_you }) => awaits_you);
  const rows = [
    waiting.map((game) => gameRow(game, null, game.message && el("span.message", game.message))),
    challenges.map((each) => challengeRow(each, page)),
  ];
  const title = el("h1", isYours ? _("Waiting for you") : _("Your challenges"));
  return el("section.card.waiting", title, list(rows));
}

/** @param {import("../types.js").HomeState} state @param {import("../page.js").Page} page */
export function draw(state, page) {
  const [latest, ...others] = state.unfinished.map((game) => gameRow(game));
  const more = state.more_unfinished && el("a", { href: "/games" }, state.more_unfinished);
  const forNewcomers = _("New to a game? Each lesson takes a minute or two, on a board.");
  const today = _("Play a whole game with the deal that everyone gets today.");
  return [
    state.waiting.length + state.challenges.length
      ? waitingView(state, page)
      : el("h1.hero", _("Play a game, then see how to play it better.")),
    page.message(),
    state.store_error && el("p.message.bad", state.store_error),
    latest && card(_("Continue"), list(latest)),
    state.lesson && lessonCard(state.lesson),
    el("div.game-cards", state.games.map(gameCard)),
    !state.lesson && offer(forNewcomers, _("Learn"), "/learn"),
    others.length > 0 && card(heading(_("Also under way"), more), list(others)),
    card(
      heading(_("Daily puzzles"), el("a", { href: "/daily" }, _("Streak and calendar"))),
      el("p.muted", state.invitation),
      puzzleLinks(state.puzzles),
      state.name && el("p.help", el("a", { href: "/people" }, _("See how everyone did today"))),
    ),
    state.practice && offer(state.practice, _("Practise"), "/practice"),
    offer(today, _("Today's game"), "/today"),
  ];
}
