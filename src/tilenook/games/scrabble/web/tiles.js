// How a tile looks, and the dialogs that choose tiles and words.

import { dialog, orCancel } from "../../../browser/dialogs.js";
import { boardButton } from "../../../browser/dom.js";
import { _, ngettext } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";
import { BLANK, isPlayedBlank } from "./draft.js";

/** @type {Record<string, (() => [kind: string, label: string, name: string]) | undefined>} */
export const PREMIUMS = {
  "'": () => ["double-letter", _("2L"), _("double letter")],
  '"': () => ["triple-letter", _("3L"), _("triple letter")],
  "-": () => ["double-word", _("2W"), _("double word")],
  "=": () => ["triple-word", _("3W"), _("triple word")],
};

/** @typedef {{values: Record<string, number>, faces: Record<string, string>}} TileSet */

/** @param {string} tile @param {TileSet} set */
export function spokenTile(tile, { faces, values }) {
  if (tile === BLANK) return _("blank");
  const letter = faces[tile.toUpperCase()] ?? "";
  if (isPlayedBlank(tile)) return _("blank {letter}", { letter });
  return _("{letter}, worth {points}", { letter, points: values[tile] ?? 0 });
}

/** @param {string} tile @param {TileSet} set @param {string} kind */
export function tileElement(tile, { faces, values }, kind = "") {
  const face = faces[tile.toUpperCase()] ?? "";
  const value = values[tile] || null;
  const looks = {
    "data-long": face.length > 1,
    "data-wide-value": (value ?? 0) > 9,
    "data-value": value,
  };
  const name = `span.letter.${isPlayedBlank(tile) ? "blank" : ""}`;
  return h(name, { class: kind, ...looks, "aria-hidden": "true" }, face);
}

/** @param {TileSet & {keys: Record<string, string>}} set @returns {Promise<string | null>} The letter, in lower case. */
export function chooseBlank({ faces, keys }) {
  return dialog(_("Which letter is the blank?"), (close) => {
    const letters = Object.entries(faces).map(([tile, face]) =>
      boardButton(face, () => close(tile.toLowerCase())),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => keys[key] && close(keys[key].toLowerCase());
    return [h("div.alphabet", { onkeydown }, letters), orCancel(close)];
  });
}

/**
 * @param {string[]} rack
 * @param {TileSet & {mostToExchange: number}} set
 * @param {string} suggested
 * @param {(tiles: string[]) => void} onChange
 */
export async function chooseExchange(rack, set, suggested, onChange) {
  const most = set.mostToExchange;
  const wanted = [...suggested];
  const options = rack.map((tile) => ({
    value: tile,
    label: spokenTile(tile, set),
    face: tileElement(tile, set),
    isChosen: wanted.includes(tile) && wanted.splice(wanted.indexOf(tile), 1).length > 0,
  }));
  const limit = ngettext(
    "The bag allows an exchange of at most {n} tile.",
    "The bag allows an exchange of at most {n} tiles.",
    most,
  );
  const note = most < rack.length ? limit : "";
  const texts = { title: _("Which tiles will you exchange?"), note, verb: _("Exchange") };
  return (await chooseSome(texts, "rack", options, most, onChange))?.join("");
}

/** @param {[spelled: string, word: string][]} words */
export function chooseWords(words) {
  const options = words.map(([face, value]) => ({ value, label: face, face, isChosen: false }));
  const note = _("If all that you choose are good, each gives away 5 points.");
  const texts = { title: _("Which words will you challenge?"), note, verb: _("Challenge") };
  return chooseSome(texts, "choices", options, words.length);
}

/**
 * A dialog for choosing at least one of the options, and at most so many.
 * @param {{title: string, note: string, verb: string}} texts
 * @param {string} layout The class of the element that holds the options.
 * @param {{value: string, label: string, face: Node | string, isChosen: boolean}[]} options
 * @param {number} most
 * @param {(chosen: string[]) => void} [onChange]
 * @returns {Promise<string[] | null>}
 */
function chooseSome({ title, note, verb }, layout, options, most, onChange) {
  const chosen = () => options.filter(({ isChosen }) => isChosen).map(({ value }) => value);
  const isAmiss = () => !chosen().length || chosen().length > most;
  return dialog(title, (close) => {
    const accept = boardButton(verb, () => close(chosen()), {
      class: "primary",
      disabled: isAmiss(),
    });
    const buttons = options.map((option) => {
      const element = h(
        "button",
        { type: "button", "aria-pressed": `${option.isChosen}`, "aria-label": option.label },
        option.face,
      );
      element.addEventListener("click", () => {
        option.isChosen = !option.isChosen;
        element.setAttribute("aria-pressed", `${option.isChosen}`);
        accept.disabled = isAmiss();
        onChange?.(chosen());
      });
      return element;
    });
    return [note && h("p", note), h("div", { class: layout }, buttons), orCancel(close, accept)];
  });
}
