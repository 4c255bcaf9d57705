// The saved games, and records in and out as files.

import { button, link, links, PRIMARY } from "../controls.js";
import { carefulButton, choose } from "../dialogs.js";
import { fieldViews, uploader } from "../fields.js";
import { actions, card, folded, list, row, spread } from "../layout.js";
import { _, capitalised, formatted } from "../text.js";
import { el } from "../view.js";
import { message, moreRows } from "../widgets.js";

/** @typedef {import("../types.js").GameRow} GameRow */
/** @typedef {import("../page.js").Page} Page */

/** @param {GameRow} game @param {import("../view.js").Children} buttons @param {import("../view.js").Children} note */
export function gameRow(game, buttons = null, note = null) {
  const title = game.daily
    ? _("{game}, daily game of {date}", { game: game.title, date: game.daily })
    : game.title;
  const sides = game.players.map((name, seat) => [
    seat ? ", " : " · ",
    el("span.together", el("bdi", name), `: ${formatted(game.scores[seat])}`),
  ]);
  const about = `${capitalised(game.standing)} · ${game.variant}, ${game.moves} · `;
  const first = game.is_finished
    ? link(_("Review"), `/game/${game.id}/review`)
    : link(game.is_your_turn ? _("Play") : _("Resume"), `/game/${game.id}`, PRIMARY);
  const notes = [[about, el("span.together", game.played)], note];
  return row([el("strong", title), sides], notes, [first, buttons], `game-${game.id}`);
}

/** @param {GameRow} game @param {Page} page */
function savedRow(game, page) {
  const [game_id, path] = [game.id, `/game/${game.id}`];
  async function claim() {
    const detail = _("This imported game will then count in your records and your rating.");
    const seat = await choose(_("Which player were you?"), detail, game.players);
    if (seat !== null) page.send("Claim", { game_id, seat });
  }
  const buttons = [
    game.is_finished
      ? link(_("Open"), path)
      : game.may_review && link(_("Review"), `${path}/review`),
    game.may_analyse && link(_("Analyse"), `${path}/analysis`),
    game.has_sheet && link(_("Scoresheet"), `${path}/sheet`),
    game.may_review && link(_("Download"), `${path}/api/export`, { download: true }),
    carefulButton(_("Delete"), () => page.send("Delete", { game_id }), {
      question: _("Delete this game of {game}?", { game: game.title }),
      detail: _("Its score stays in your history, and its exercises in Practice."),
    }),
  ];
  const offer = button(_("I played this"), claim, { class: "plain" });
  return gameRow(
    game,
    buttons,
    game.is_unclaimed && [_("This import counts for nobody."), " ", offer],
  );
}

/** @param {import("../types.js").GamesState} state @param {Page} page */
export function draw({ title, rows, boards, sheets, import_fields }, page) {
  const importing = uploader(_("Import a file"), "import", (name) => page.send("Import", { name }));
  const none = _("There is no saved game yet. Every game that you begin is saved here.");
  return card(
    spread(el("h1", title), actions(links([...sheets, ...boards]), importing)),
    folded(_("Words and tiles for an imported record"), fieldViews(page, import_fields)),
    el("div", { role: "status" }, page.said.slice(-10).map(message)),
    list(rows.length ? rows.map((game) => savedRow(game, page)) : el("li.muted", none)),
    moreRows(page, _("Show more")),
  );
}
