// A card in a round of practice: a choice, a word to type, or tiles whose words are all to be found.

import { FOR_LETTERS } from "../lookup.js";
import { _ } from "../text.js";
import { el } from "../view.js";
import { button, REPEATS } from "../widgets.js";
import { entryRow } from "./word-rows.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {import("../types.js").CardState} card @param {string} count @param {Page} page */
export function cardView(card, count, page) {
  const { question, choices, subject, tiles } = card;
  const id = `card ${count}`.replaceAll(" ", "-");
  const field = () =>
    /** @type {HTMLInputElement | null} */ (document.getElementById(`${id}-answer`));
  /** @param {string} text */
  function type(text) {
    Object.assign(field() ?? {}, { value: text });
    page.draw();
  }
  /** @param {string} text */
  function answer(text) {
    if (text.trim()) page.send("AnswerCard", { text });
    type("");
  }
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    answer(field()?.value ?? "");
  }
  const typed = field()?.value.toUpperCase() ?? "";
  /** @param {string} tile */
  const lay = (tile) =>
    ((typed + tile).length < tiles.join("").length ? type : answer)(typed + tile);
  const isOpen = page.can("AnswerCard");
  const buttons = choices.map((text) =>
    button(text.charAt(0).toUpperCase() + text.slice(1), () => answer(text)),
  );
  const entry = [
    el("input", {
      ...FOR_LETTERS,
      id: `${id}-answer`,
      "aria-label": _("Your answer"),
      oninput: () => page.draw(),
    }),
    tiles.length > 0 &&
      button("⌫", () => type(typed.slice(0, -(laidTiles(tiles, typed).at(-1)?.[1].length ?? 1))), {
        class: "take-back",
        "aria-label": _("Take a tile back"),
        ...REPEATS,
      }),
    el("button.primary", {}, _("Answer")),
  ];
  const laid = new Map(laidTiles(tiles, typed));
  const rack = tiles.map((tile, at) =>
    button(tile, () => lay(tile), { disabled: !isOpen || laid.has(at) }),
  );
  const letters = [...subject].map((letter) => el("span", {}, letter));
  return el(
    "form",
    { id, onsubmit },
    tiles.length
      ? el(
          "div.subject",
          { role: "group", "aria-label": _("The tiles"), "--tiles": tiles.length, ...REPEATS },
          rack,
        )
      : el("div.subject", { "aria-hidden": "true" }, letters),
    el("h2", {}, question),
    el(
      "fieldset.actions",
      { "aria-label": _("Answer"), disabled: !isOpen, hidden: !isOpen && tiles.length > 0 },
      choices.length ? buttons : entry,
    ),
  );
}

/** @param {import("../types.js").CardState} card */
export function answersView({ found, missed }) {
  const rows = [
    ...missed.map((each) => entryRow(each, _("missed"))),
    ...found.map((each) => entryRow(each)),
  ];
  return rows.length > 0 && el("ul.rows.entries", {}, rows);
}

/** The places and faces of the tiles that a text begins with, in its order.
 * @param {string[]} tiles @param {string} text @returns {[number, string][]} */
function laidTiles(tiles, text) {
  const left = [...tiles.entries()].sort(([, a], [, b]) => b.length - a.length);
  const laid = [];
  for (let rest = text; ; ) {
    const at = left.findIndex(([, tile]) => rest.startsWith(tile));
    const [next] = at < 0 ? [] : left.splice(at, 1);
    if (!next) return laid;
    laid.push(next);
    rest = rest.slice(next[1].length);
  }
}
