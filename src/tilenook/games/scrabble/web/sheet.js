// The score sheet, and the tiles that are still unseen.

import { _ } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";

/** @param {import("./board.js").Position} position */
export function sheetElements({ unseen, bag, sheet, faces }) {
  const groups = [...new Set(unseen)].map((tile) =>
    (faces[tile] ?? tile).repeat(unseen.split(tile).length - 1),
  );
  const lines = sheet.map(([name, move, points]) =>
    h("tr", h("td", h("bdi", name)), h("td", move), h("td", points)),
  );
  const summary = _("{bag} in the bag, {unseen} unseen", { bag, unseen: unseen.length });
  const label = _("The moves, latest first");
  const region = { tabindex: 0, role: "region", "aria-label": label };
  return [
    h("details", h("summary", summary), h("p.unseen-tiles", groups.join(" "))),
    sheet.length > 0 && h("div.moves", region, h("table", lines.reverse())),
  ];
}

/** The words are fetched when it is first unfolded. @param {import("../../../browser/boards.js").Host} host */
export function twosElement(host) {
  const words = h("p.unseen-tiles");
  const ontoggle = async () => {
    words.textContent ||= await host.ask({ type: "twos" });
  };
  return h("details", { ontoggle }, h("summary", _("The two-letter words")), words);
}
