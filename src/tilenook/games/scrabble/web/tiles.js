// How a tile looks, and the dialogs that choose tiles and words.

import { button, dialog, h } from "../../../web/client/dom.js";

/** @typedef {{values: Record<string, number>, faces: Record<string, string>}} TileSet */

export const BLANK = "?";

/** A played blank is its letter in lower case. @param {string} tile */
export function isPlayedBlank(tile) {
  return tile !== tile.toUpperCase();
}

/** @param {string} tile @param {TileSet} set */
export function spokenTile(tile, { faces, values }) {
  if (tile === BLANK) return "blank";
  const face = faces[tile.toUpperCase()];
  return isPlayedBlank(tile) ? `blank ${face}` : `${face}, worth ${values[tile]}`;
}

/** @param {string} tile @param {TileSet} set @param {string} kind */
export function tileElement(tile, { faces, values }, kind = "") {
  const face = faces[tile.toUpperCase()] ?? "";
  return h(
    "span",
    {
      class: `letter ${kind} ${isPlayedBlank(tile) ? "blank" : ""}`,
      "data-long": face.length > 1,
      "data-value": values[tile] || null,
      "aria-hidden": "true",
    },
    face,
  );
}

/** @param {TileSet & {keys: Record<string, string>}} set @returns {Promise<string | null>} The letter, in lower case. */
export function chooseBlank({ faces, keys }) {
  return dialog("Which letter is the blank?", (close) => {
    const letters = Object.entries(faces).map(([tile, face]) =>
      button(face, () => close(tile.toLowerCase())),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => keys[key] && close(keys[key].toLowerCase());
    return [
      h("div", { class: "alphabet", onkeydown }, letters),
      h(
        "div",
        { class: "actions" },
        button("Cancel", () => close(null)),
      ),
    ];
  });
}

/** @param {string[]} rack @param {TileSet} set @param {string} suggested @param {number} most @returns {Promise<string | undefined>} */
export async function chooseExchange(rack, set, suggested, most) {
  const wanted = [...suggested];
  const options = rack.map((tile) => ({
    value: tile,
    label: spokenTile(tile, set),
    face: tileElement(tile, set),
    isChosen: wanted.includes(tile) && wanted.splice(wanted.indexOf(tile), 1).length > 0,
  }));
  const note = most < rack.length ? `The bag allows an exchange of at most ${most}.` : "";
  const texts = { title: "Which tiles will you exchange?", note, verb: "Exchange" };
  return (await chooseSome(texts, "rack", options, most))?.join("");
}

/** @param {[spelled: string, word: string][]} words */
export function chooseWords(words) {
  const options = words.map(([face, value]) => ({ value, label: face, face, isChosen: false }));
  const note = "If all that you choose are good, each gives away 5 points.";
  const texts = { title: "Which words will you challenge?", note, verb: "Challenge" };
  return chooseSome(texts, "words-to-challenge", options, words.length);
}

/**
 * A dialog for choosing at least one of the options, and at most so many.
 * @param {{title: string, note: string, verb: string}} texts
 * @param {string} layout The class of the element that holds the options.
 * @param {{value: string, label: string, face: Node | string, isChosen: boolean}[]} options
 * @param {number} most
 * @returns {Promise<string[] | null>}
 */
function chooseSome({ title, note, verb }, layout, options, most) {
  const chosen = () => options.filter(({ isChosen }) => isChosen).map(({ value }) => value);
  return dialog(title, (close) => {
    const accept = button(verb, () => close(chosen()), {
      class: "primary",
      disabled: !chosen().length,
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
        accept.disabled = !chosen().length || chosen().length > most;
      });
      return element;
    });
    return [
      note && h("p", {}, note),
      h("div", { class: layout }, buttons),
      h(
        "div",
        { class: "actions" },
        button("Cancel", () => close(null)),
        accept,
      ),
    ];
  });
}
