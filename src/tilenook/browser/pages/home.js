// The first page: what waits for the person, the games, those that are under way, and the day's puzzles.

import { loadPicture } from "../boards.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { command, link, message } from "../widgets.js";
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
  const play = el(
    "a.button.primary",
    { href: `/new/${name}`, "aria-label": _("Play {game}", { game: title }) },
    _("Play"),
  );
  return el(
    "section.card.game-card",
    {},
    el("div.picture", { "aria-hidden": "true" }, pictures.get(name)),
    el("div", {}, el("h2", {}, title), el("p.muted", {}, about)),
    has_board
      ? el("div.actions", {}, play)
      : el("p.help", {}, _("It is played in a terminal, with: tilenook {name}", { name })),
  );
}

/** @param {import("../types.js").SuggestedLesson} lesson */
function lessonCard({ game, title, why, address }) {
  const heading = el("h2", {}, _("A lesson for you in {game}: {title}", { game, title }));
  const told = el("div", {}, heading, el("p.muted", {}, why));
  return el("section.card.spread", {}, told, link(_("Take the lesson"), address));
}

/** @param {import("../types.js").ChallengeRow} challenge @param {import("../page.js").Page} page */
function challengeRow({ id, text, rules, awaits_you, drop_label }, page) {
  const answers = awaits_you && [
    command(page, _("Accept"), "AnswerChallenge", { class: "primary" }, { id, accepts: true }),
    command(page, _("Decline"), "AnswerChallenge", {}, { id, accepts: false }),
  ];
  return el(
    "li.spread",
    { id: `challenge-${id}` },
    el("div", {}, el("p", { class: awaits_you && "strong" }, text), el("p.help", {}, rules)),
    el(
      "div.actions",
      {},
      answers,
      drop_label && command(page, drop_label, "DropChallenge", {}, { id }),
    ),
  );
}

/** @param {import("../types.js").HomeState} state @param {import("../page.js").Page} page */
function waitingView({ waiting, challenges }, page) {
  const isYours = waiting.length > 0 || challenges.some(({ awaits_you }) => awaits_you);
  const games = waiting.map((game) =>
    gameRow(game, null, game.message && el("p.message", {}, game.message)),
  );
  return el(
    "section.card.waiting",
    {},
    el("h1", {}, isYours ? _("Waiting for you") : _("Your challenges")),
    el(
      "ul.rows",
      {},
      games,
      challenges.map((each) => challengeRow(each, page)),
    ),
  );
}

/** @param {import("../types.js").HomeState} state @param {import("../page.js").Page} page */
export function draw(state, page) {
  const [latest, ...others] = state.unfinished;
  /** @param {string} title @param {import("../view.js").Children} more @param {import("../view.js").Children[]} body */
  const card = (title, more, ...body) =>
    el("section.card", {}, el("div.spread", {}, el("h2", {}, title), more), body);
  const more = state.more_unfinished && el("a", { href: "/games" }, state.more_unfinished);
  return [
    state.waiting.length + state.challenges.length
      ? waitingView(state, page)
      : el("h1.hero", {}, _("Play a game, then see how to play it better.")),
    page.message(),
    state.store_error && message({ text: state.store_error, tone: "bad" }),
    latest ? card(_("Continue"), null, el("ul.rows", {}, gameRow(latest))) : null,
    state.lesson && lessonCard(state.lesson),
    el("div.game-cards", {}, state.games.map(gameCard)),
    !state.lesson &&
      el(
        "section.card.spread",
        {},
        el("p", {}, _("New to a game? Each lesson takes a minute or two, on a board.")),
        link(_("Learn"), "/learn"),
      ),
    others.length > 0 &&
      card(
        _("Also under way"),
        more,
        el(
          "ul.rows",
          {},
          others.map((game) => gameRow(game)),
        ),
      ),
    card(
      _("Daily puzzles"),
      el("a", { href: "/daily" }, _("Streak and calendar")),
      el("p.muted", {}, state.invitation),
      puzzleLinks(state.puzzles),
      state.name && el("p.help", {}, el("a", { href: "/people" }, _("See how everyone did today"))),
    ),
    state.practice &&
      el("section.card.spread", {}, el("p", {}, state.practice), link(_("Practise"), "/practice")),
    el(
      "section.card.spread",
      {},
      el("p", {}, _("Play a whole game with the deal that everyone gets today.")),
      link(_("Today's game"), "/today"),
    ),
  ];
}
