// How each cell of a map looks and is spoken. Each kind has a shape of its own, as well as a colour.

import { _ } from "../../../browser/text.js";
import { h } from "../../../browser/view.js";
import { cellsOf } from "./draft.js";

/**
 * @typedef {import("./draft.js").Cell} Cell
 * @typedef {import("./sea.js").Look} Look
 * @typedef {import("./draft.js").Piece} Piece
 * @typedef {[cell: Cell, mark: string]} Shot
 * @typedef {import("./draft.js").Kinds} Kinds
 */

/** What the marks that are on a map mean. @param {Map<string, Look>} looks @param {boolean} tellsChances */
export function legendElements(looks, tellsChances) {
  const kinds = new Set([...looks.values()].flatMap(({ kind }) => kind.split(" ")));
  const meanings = {
    miss: _("Miss"),
    hit: _("Hit"),
    latest: _("Last shot"),
    played: _("Move played"),
    better: _("Better"),
  };
  const chances = _(
    "The numbers are chances of a hit, in percent. A shot with a slightly lower chance can be better, if it spaces out your search.",
  );
  return [
    ...Object.entries(meanings)
      .filter(([kind]) => kinds.has(kind))
      .map(([kind, meaning]) => h("span", h("i", { class: `water ${kind}` }), meaning)),
    tellsChances && kinds.has("heat") && h("p", chances),
  ];
}

/** A piece's cells are joined into one hull, so that neighbours can be told apart.
 * @param {Piece[]} pieces @param {Kinds} kinds @param {(piece: Piece) => string} kindOf */
export function pieceLooks(pieces, kinds, kindOf = () => "") {
  /** @type {Map<string, Look>} */
  const looks = new Map();
  for (const piece of pieces) {
    const cells = cellsOf(piece, kinds);
    const own = new Set(cells.map(String));
    for (const [r, c] of cells) {
      const sides = Object.entries({ n: [r - 1, c], e: [r, c + 1], s: [r + 1, c], w: [r, c - 1] });
      const joins = sides.filter(([, cell]) => own.has(`${cell}`)).map(([side]) => `joins-${side}`);
      const text = Number(piece[0]) ? "" : piece[0];
      looks.set(`${[r, c]}`, {
        kind: `hull ${joins.join(" ")} ${kindOf(piece)}`,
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
    const kind = `${looks.get(`${cell}`)?.kind ?? ""} ${mark === "M" ? "miss" : "hit"} ${fresh.has(`${cell}`) ? "latest" : ""}`;
    looks.set(`${cell}`, {
      kind,
      said: spokenShot(mark, title),
      text: mark === "M" ? "" : title ? mark : "×",
    });
  }
  return looks;
}

/** @param {string} mark @param {string | undefined} piece The title of the piece that was hit, if it is told. */
function spokenShot(mark, piece) {
  if (mark === "M") return _("miss");
  if (!piece) return _("hit");
  return Number(mark) ? _("sank the {piece}", { piece }) : _("hit on the {piece}", { piece });
}

/** @param {Map<string, Look>} looks @param {[Cell, number][]} chances */
export function addHeat(looks, chances) {
  const top = Math.max(...chances.map(([, chance]) => chance));
  for (const [cell, chance] of chances) {
    const percent = Math.max(Math.round(100 * chance), 1);
    looks.set(`${cell}`, {
      kind: "heat",
      said: _("{percent}% chance", { percent }),
      text: `${percent}`,
      heat: (chance / top) ** 2,
    });
  }
}

/** @param {Map<string, Look>} looks @param {Cell[]} cells @param {"played" | "better" | "aimed" | "pointed"} kind */
export function addMarks(looks, cells, kind) {
  for (const cell of cells) {
    const look = looks.get(`${cell}`) ?? { kind: "", said: _("untried") };
    const values = { content: look.said };
    const said = {
      played: _("{content}, played", values),
      better: _("{content}, better", values),
      pointed: _("{content}, worth a look", values),
      aimed: _("{content}, aimed", values),
    }[kind];
    looks.set(`${cell}`, { ...look, kind: `${look.kind} ${kind}`, said });
  }
}
