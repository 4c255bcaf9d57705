// The score sheet, and the tiles that are still unseen.

import { fill } from "../../../browser/dom.js";
import { _ } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";

/** Its parts are made once, so that they stay unfolded and scrolled.
 * @param {import("../../../browser/boards.js").Host} host */
export function createSheet(host) {
  const [twos, counts, tiles] = [twosElement(host), h("summary"), h("p.unseen-tiles")];
  const table = h("table");
  const region = { tabindex: 0, role: "region", "aria-label": _("The moves, latest first") };
  const moves = h("div.moves", region, table);
  return {
    element: h("div.card.sheet", twos, h("details", counts, tiles), moves),
    /** @param {import("./board.js").Position} position */
    show({ unseen, bag, sheet, faces, checksWords }) {
      const groups = [...new Set(unseen)].map((tile) =>
        (faces[tile] ?? tile).repeat(unseen.split(tile).length - 1),
      );
      const lines = sheet.map(([name, move, points]) =>
        h("tr", h("td", h("bdi", name)), h("td", move), h("td", points)),
      );
      fill(counts, _("{bag} in the bag, {unseen} unseen", { bag, unseen: unseen.length }));
      fill(tiles, groups.join(" "));
      fill(table, lines.reverse());
      [twos.hidden, moves.hidden] = [!checksWords, !sheet.length];
    },
  };
}

/** The words are fetched when it is first unfolded. @param {import("../../../browser/boards.js").Host} host */
function twosElement(host) {
  const words = h("p.unseen-tiles");
  const ontoggle = async () => {
    words.textContent ||= await host.ask({ type: "twos" });
  };
  return h("details", { ontoggle }, h("summary", _("The two-letter words")), words);
}
