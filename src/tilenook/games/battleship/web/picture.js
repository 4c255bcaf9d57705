// The game's picture on the first page.

import { Sea } from "./sea.js";

export function picture() {
  const sea = new Sea("", [..."ABCDE"], true);
  /** @type {Record<string, string>} */
  const looks = {
    "<": "hull joins-e",
    "=": "hull joins-e joins-w hit",
    ">": "hull joins-w hit",
    "^": "hull joins-s",
    "|": "hull joins-n joins-s",
    v: "hull joins-n",
    o: "miss",
  };
  const rows = ["...o.", "<=>..", "....^", ".o..|", "..o.v"];
  const cells = rows.flatMap((line, row) =>
    [...line].map((mark, column) => {
      const kind = looks[mark] ?? "";
      return /** @type {const} */ ([
        `${[row, column]}`,
        { kind, said: "", text: kind.endsWith("hit") ? "×" : "" },
      ]);
    }),
  );
  sea.draw(new Map(cells), null);
  sea.element.removeAttribute("tabindex");
  sea.element.classList.add("bare");
  return sea.element;
}
