// The best moves of a position, as a table to choose from.

import { button, h } from "./dom.js";

/** @typedef {{cells: string[], mark: unknown, note: string, label: string, place?: string, move?: string}} Candidate */

/**
 * @param {string[]} headings
 * @param {Candidate[]} candidates
 * @param {(candidate: Candidate) => void} choose
 * @param {Candidate} [chosen]
 */
export function candidateTable(headings, candidates, choose, chosen) {
  /** @param {Candidate} candidate */
  function row(candidate) {
    const [name = "", ...cells] = candidate.cells;
    return h(
      "tr",
      { "aria-current": candidate === chosen && "true" },
      h(
        "th",
        { scope: "row" },
        candidate.place && h("span", { class: "place" }, candidate.place),
        button(name, () => choose(candidate), { class: "plain" }),
        candidate.label && h("small", {}, ` ${candidate.label}`),
      ),
      cells.map((cell) => h("td", {}, cell)),
    );
  }
  return h(
    "table",
    { class: "options" },
    h("caption", {}, "The best moves here"),
    h(
      "tr",
      {},
      headings.map((each) => h("th", { scope: "col" }, each)),
    ),
    candidates.map(row),
  );
}
