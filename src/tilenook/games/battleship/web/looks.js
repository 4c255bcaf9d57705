// How each cell of a map looks and is spoken. Each kind has a shape of its own, as well as a colour.

import { h } from "../../../web/client/dom.js";

/**
 * @typedef {import("./sea.js").Cell} Cell
 * @typedef {import("./sea.js").Look} Look
 * @typedef {[kind: string, cell: Cell, rotation: number]} Piece
 * @typedef {[cell: Cell, mark: string]} Shot
 * @typedef {Record<string, {title: string, shapes: Cell[][]}>} Kinds
 */

const LEGEND = Object.entries({
  miss: "Miss",
  hit: "Hit",
  latest: "Last shot",
  played: "Played",
  better: "Better",
});
const CHANCES =
  "The numbers are chances of a hit, in percent. A shot with a slightly lower chance can be better, if it spaces out your search.";

/** What the marks that are on a map mean. @param {Map<string, Look>} looks @param {boolean} tellsChances */
export function legendElements(looks, tellsChances) {
  const kinds = new Set([...looks.values()].flatMap(({ kind }) => kind.split(" ")));
  return [
    ...LEGEND.filter(([kind]) => kinds.has(kind)).map(([kind, meaning]) =>
      h("span", {}, h("i", { class: `water ${kind}` }), meaning),
    ),
    tellsChances && kinds.has("heat") && h("p", {}, CHANCES),
  ];
}

/** @param {Piece} piece @param {Kinds} kinds @returns {Cell[]} */
export function cellsOf([kind, [row, column], rotation], kinds) {
  return (kinds[kind]?.shapes[rotation / 90] ?? []).map(([r, c]) => [row + r, column + c]);
}

/** A piece's cells are joined into one hull, so that neighbours can be told apart.
 * @param {Piece[]} pieces @param {Kinds} kinds @param {(at: number) => string} kindOf */
export function pieceLooks(pieces, kinds, kindOf = () => "") {
  /** @type {Map<string, Look>} */
  const looks = new Map();
  for (const [at, piece] of pieces.entries()) {
    const cells = cellsOf(piece, kinds);
    const own = new Set(cells.map(String));
    for (const [r, c] of cells) {
      const sides = Object.entries({ n: [r - 1, c], e: [r, c + 1], s: [r + 1, c], w: [r, c - 1] });
      const joins = sides.filter(([, cell]) => own.has(`${cell}`)).map(([side]) => `joins-${side}`);
      const text = Number(piece[0]) ? "" : piece[0];
      looks.set(`${[r, c]}`, {
        kind: `hull ${joins.join(" ")} ${kindOf(at)}`,
        said: kinds[piece[0]]?.title ?? "",
        text,
      });
    }
  }
  return looks;
}

/** @param {Map<string, Look>} looks @param {Shot[]} shots @param {Cell[]} latest @param {Kinds} kinds */
export function addShots(looks, shots, latest, kinds) {
  const fresh = new Set(latest.map(String));
  for (const [cell, mark] of shots) {
    const title = kinds[mark]?.title;
    const said =
      mark === "M"
        ? "miss"
        : title
          ? `${Number(mark) ? "sank the" : "hit on the"} ${title}`
          : "hit";
    const kind = `${looks.get(`${cell}`)?.kind ?? ""} ${mark === "M" ? "miss" : "hit"} ${fresh.has(`${cell}`) ? "latest" : ""}`;
    looks.set(`${cell}`, { kind, said, text: mark === "M" ? "" : title ? mark : "×" });
  }
  return looks;
}

/** @param {Map<string, Look>} looks @param {[Cell, number][]} chances */
export function addHeat(looks, chances) {
  const top = Math.max(...chances.map(([, chance]) => chance));
  for (const [cell, chance] of chances) {
    const percent = Math.max(Math.round(100 * chance), 1);
    looks.set(`${cell}`, {
      kind: "heat",
      said: `${percent}% chance`,
      text: `${percent}`,
      heat: (chance / top) ** 2,
    });
  }
}

/** @param {Map<string, Look>} looks @param {Cell[]} cells @param {string} kind */
export function addMarks(looks, cells, kind) {
  for (const cell of cells) {
    const look = looks.get(`${cell}`) ?? { kind: "", said: "untried" };
    looks.set(`${cell}`, { ...look, kind: `${look.kind} ${kind}`, said: `${look.said}, ${kind}` });
  }
}
