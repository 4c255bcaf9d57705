// A card in a round of practice: a choice, a word to type, or tiles whose words are all to be found.

import { button, LETTERS, REPEATS } from "../controls.js";
import { byId } from "../dom.js";
import { each } from "../layout.js";
import { _, capitalised } from "../text.js";
import { el } from "../view.js";
import { entryRow } from "./word-rows.js";

/** @typedef {import("../page.js").Page} Page */

/** @param {import("../types.js").CardState} card @param {string} count @param {Page} page */
export function cardView(card, count, page) {
  const { question, choices, subject, tiles } = card;
  const id = `card ${count}`.replaceAll(" ", "-");
  const field = () => /** @type {HTMLInputElement | null} */ (byId(`${id}-answer`));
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
  const onsubmit = () => answer(field()?.value ?? "");
  const typed = field()?.value.toUpperCase() ?? "";
  /** @param {string} tile */
  const lay = (tile) =>
    ((typed + tile).length < tiles.join("").length ? type : answer)(typed + tile);
  const isOpen = page.can("AnswerCard");
  const buttons = choices.map((text) => button(capitalised(text), () => answer(text)));
  const laid = laidTiles(tiles, typed);
  const takeBack = () => type(typed.slice(0, -(laid.at(-1)?.[1].length ?? 1)));
  const named = { id: `${id}-answer`, "aria-label": _("Your answer") };
  const entry = [
    el("input", { ...LETTERS, ...named, oninput: () => page.draw() }),
    tiles.length > 0 &&
      button("⌫", takeBack, {
        class: "take-back",
        "aria-label": _("Take a tile back"),
        ...REPEATS,
      }),
    el("button.primary", _("Answer")),
  ];
  const rack = tiles.map((tile, at) =>
    button(tile, () => lay(tile), { disabled: !isOpen || new Map(laid).has(at) }),
  );
  const group = {
    role: "group",
    "aria-label": _("The tiles"),
    "--tiles": tiles.length,
    ...REPEATS,
  };
  const asked = tiles.length
    ? el("div.subject", group, rack)
    : el("div.subject", { "aria-hidden": "true" }, each("span", [...subject]));
  const closed = { disabled: !isOpen, hidden: !isOpen && tiles.length > 0 };
  const ways = el(
    "fieldset.actions",
    { "aria-label": _("Answer"), ...closed },
    choices.length ? buttons : entry,
  );
  return el("form", { id, onsubmit }, asked, el("h2", question), ways);
}

/** @param {import("../types.js").CardState} card */
export function answersView({ found, missed }) {
  const rows = [
    ...missed.map((entry) => entryRow(entry, _("missed"))),
    ...found.map((entry) => entryRow(entry)),
  ];
  return rows.length > 0 && el("ul.rows.entries", rows);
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
