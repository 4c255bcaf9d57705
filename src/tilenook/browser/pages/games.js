// The saved games, and records in and out as files.

import { fieldViews, uploader } from "../fields.js";
import { _, formatted } from "../text.js";
import { el } from "../view.js";
import { button, command, confirmed, downloadLink, link, message, popUp } from "../widgets.js";

/** @typedef {import("../types.js").GameRow} GameRow */
/** @typedef {import("../page.js").Page} Page */

/** @param {GameRow} game @param {import("../view.js").Children} actions @param {import("../view.js").Children} note */
export function gameRow(game, actions = null, note = null) {
  const title = game.daily
    ? _("{game}, daily game of {date}", { game: game.title, date: game.daily })
    : game.title;
  const sides = game.players.map((name, seat) => [
    seat ? ", " : " · ",
    el("span.together", {}, el("bdi", {}, name), `: ${formatted(game.scores[seat])}`),
  ]);
  const about = `${game.standing.charAt(0).toUpperCase()}${game.standing.slice(1)} · ${game.variant}, ${game.moves} · `;
  const first = game.is_finished
    ? link(_("Review"), `/game/${game.id}/review`)
    : link(game.is_your_turn ? _("Play") : _("Resume"), `/game/${game.id}`, "primary");
  return el(
    "li.spread",
    { id: `game-${game.id}` },
    el(
      "div",
      {},
      el("p", {}, el("strong", {}, title), sides),
      el("p.help", {}, about, el("span.together", {}, game.played)),
      note,
    ),
    el("div.actions", {}, first, actions),
  );
}

/** @param {GameRow} game @param {Page} page */
function savedRow(game, page) {
  const [game_id, path] = [game.id, `/game/${game.id}`];
  async function remove() {
    const stays = _("Its score stays in your history, and its exercises in Practice.");
    if (await confirmed(_("Delete this game of {game}?", { game: game.title }), _("Delete"), stays))
      page.send("Delete", { game_id });
  }
  async function claim() {
    const seat = await popUp(_("Which player were you?"), (close) => [
      el("p", {}, _("This imported game will then count in your records and your rating.")),
      el(
        "div.actions",
        {},
        game.players.map((name, at) => button(name, () => close(at))),
        button(_("Cancel"), () => close(null)),
      ),
    ]);
    if (typeof seat === "number") page.send("Claim", { game_id, seat });
  }
  return gameRow(
    game,
    [
      game.is_finished
        ? link(_("Open"), path)
        : game.may_review && link(_("Review"), `${path}/review`),
      game.may_analyse && link(_("Analyse"), `${path}/analysis`),
      game.has_sheet && link(_("Scoresheet"), `${path}/sheet`),
      game.may_review && downloadLink({ label: _("Download"), address: `${path}/api/export` }),
      button(_("Delete"), remove),
    ],
    game.is_unclaimed &&
      el(
        "p.help",
        {},
        _("This import counts for nobody."),
        " ",
        button(_("I played this"), claim, { class: "plain" }),
      ),
  );
}

/** @param {import("../types.js").GamesState} state @param {Page} page */
export function draw({ title, rows, count, boards, sheets, import_fields }, page) {
  const tools = [
    [...sheets, ...boards].map(({ label, address }) => link(label, address)),
    uploader(_("Import a file"), "import", (name) => page.send("Import", { name })),
  ];
  const none = el(
    "li.muted",
    {},
    _("There is no saved game yet. Every game that you begin is saved here."),
  );
  return el(
    "section.card",
    {},
    el("div.spread", {}, el("h1", {}, title), el("div.actions", {}, tools)),
    el(
      "details",
      {},
      el("summary", {}, _("Words and tiles for an imported record")),
      fieldViews(page, import_fields),
    ),
    el("div", { role: "status" }, page.said.slice(-10).map(message)),
    el("ul.rows", {}, rows.length ? rows.map((game) => savedRow(game, page)) : none),
    rows.length < count &&
      command(page, _("Show more"), "ShowRows", {}, { skip: 0, count: rows.length + 50 }),
  );
}
