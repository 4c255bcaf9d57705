// How a tile looks, and the dialogs that choose tiles.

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

/** @param {TileSet} set @returns {Promise<string | null>} The letter, in lower case. */
export function chooseBlank({ faces }) {
  return dialog("Which letter is the blank?", (close) => {
    const letters = Object.entries(faces).map(([tile, face]) =>
      button(face, () => close(tile.toLowerCase())),
    );
    /** @param {KeyboardEvent} event */
    const onkeydown = ({ key }) => key.toUpperCase() in faces && close(key.toLowerCase());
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

/** @param {string[]} rack @param {TileSet} set @param {string} suggested @param {number} most @returns {Promise<string | null>} */
export function chooseExchange(rack, set, suggested, most) {
  const wanted = [...suggested];
  const chosen = rack.map(
    (tile) => wanted.includes(tile) && wanted.splice(wanted.indexOf(tile), 1).length > 0,
  );
  return dialog("Which tiles will you exchange?", (close) => {
    const accept = button("Exchange", () => close(rack.filter((_, at) => chosen[at]).join("")), {
      class: "primary",
      disabled: !suggested,
    });
    const tiles = rack.map((tile, at) => {
      const element = h(
        "button",
        { type: "button", "aria-pressed": `${chosen[at]}`, "aria-label": spokenTile(tile, set) },
        tileElement(tile, set),
      );
      element.addEventListener("click", () => {
        chosen[at] = !chosen[at];
        element.setAttribute("aria-pressed", `${chosen[at]}`);
        const count = chosen.filter(Boolean).length;
        accept.disabled = !count || count > most;
      });
      return element;
    });
    return [
      most < rack.length && h("p", {}, `The bag allows an exchange of at most ${most}.`),
      h("div", { class: "rack" }, tiles),
      h(
        "div",
        { class: "actions" },
        button("Cancel", () => close(null)),
        accept,
      ),
    ];
  });
}
