// What is left to find of the other fleet.

import { listed } from "../../../browser/boards.js";
import { _, ngettext } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";

/** @param {import("./board.js").Position} position @param {boolean} isOver */
export function afloatElement({ isClassic, wholeFleet, enemyLeft, kinds }, isOver) {
  const left = (/** @type {string} */ kind) => enemyLeft[kind] ?? 0;

  /** @param {string} kind @param {number} at */
  function ship(kind, at) {
    const isSunk = at - wholeFleet.indexOf(kind) >= left(kind);
    return h("span", { class: `small-ship ${isSunk ? "sunk" : ""}`, "--length": kind }, kind);
  }

  /** @param {string} kind */
  function shape(kind) {
    const cells = kinds[kind]?.shapes[0]?.map(([r, c]) =>
      h("i", { "--row": r + 3, "--column": c + 3 }),
    );
    const picture = h("span.small-shape", cells);
    return h("span", { class: !left(kind) && "sunk" }, picture, `${kind}: ${left(kind)}`);
  }

  /** @param {string} kind */
  function spoken(kind) {
    const [n, piece] = [left(kind), kinds[kind]?.title ?? ""];
    if (isClassic) return _("{piece}: {n}", { piece, n });
    return ngettext("{piece}: {n} cell", "{piece}: {n} cells", n, { piece });
  }

  const each = [...new Set(wholeFleet)];
  const label = _("Left to find: {pieces}", { pieces: listed(each.map(spoken)) });
  const caption = isOver ? _("Cells never hit:") : _("Cells still to hit:");
  return h(
    "div.afloat",
    { role: "img", "aria-label": label },
    isClassic
      ? [isOver ? _("Their fleet:") : _("To find:"), ...[...wholeFleet].map(ship)]
      : [h("span.caption", caption), ...each.map(shape)],
  );
}
