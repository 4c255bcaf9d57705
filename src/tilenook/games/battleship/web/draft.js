// A fleet that is being placed, and cells that are aimed at. The server has the rules.

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {[kind: string, cell: Cell, rotation: number]} Piece
 * @typedef {Record<string, {title: string, shapes: Cell[][]}>} Kinds
 * @typedef {import("./board.js").Position} Position
 */

/** @param {Piece} piece @param {Kinds} kinds @returns {Cell[]} */
export function cellsOf([kind, [row, column], rotation], kinds) {
  return (kinds[kind]?.shapes[rotation / 90] ?? []).map(([r, c]) => [row + r, column + c]);
}

/** A piece at a cell, or as near as the edges allow.
 * @param {Piece} piece @param {Cell} cell @param {Position} position @returns {Piece} */
export function moved([kind, , rotation], cell, { kinds, size }) {
  const shape = cellsOf([kind, [0, 0], rotation], kinds);
  const [row = 0, column = 0] = cell.map((at, axis) => {
    const offsets = shape.map((each) => each[axis] ?? 0);
    return Math.min(Math.max(at, 0 - Math.min(...offsets)), size - 1 - Math.max(...offsets));
  });
  return [kind, [row, column], rotation];
}

/** A piece turned about one of its cells, so that it stays under a finger.
 * @param {Piece} piece @param {Cell} pivot @param {Position} position @returns {Piece} */
export function turned(piece, pivot, position) {
  const [{ kinds }, [kind, , rotation]] = [position, piece];
  /** @type {Piece} */
  const next = [kind, [0, 0], (rotation + 90) % (90 * (kinds[kind]?.shapes.length ?? 1))];
  const part = cellsOf(piece, kinds).findIndex((cell) => `${cell}` === `${pivot}`);
  const [row, column] = cellsOf(next, kinds)[part] ?? [0, 0];
  return moved(next, [pivot[0] - row, pivot[1] - column], position);
}

/** The cells that more than one piece covers. @param {Piece[]} pieces @param {Kinds} kinds */
export function sharedCells(pieces, kinds) {
  const cells = pieces.flatMap((piece) => cellsOf(piece, kinds)).map(String);
  return new Set(cells.filter((cell, at) => cells.indexOf(cell) < at));
}

/** @param {any} cell @param {number} size */
function isOnMap(cell, size) {
  const isLine = (/** @type {any} */ line) => Number.isInteger(line) && line >= 0 && line < size;
  return Array.isArray(cell) && cell.length === 2 && cell.every(isLine);
}

/** A kept fleet, if it is this seat's and has just the pieces that are left to place.
 * @param {Record<string, unknown>} kept @param {Position} position @returns {Piece[] | null} */
export function keptFleet({ seat, pieces }, position) {
  const { kinds, size, toPlace } = position;
  /** @param {any} piece */
  function fits(piece) {
    const [kind, cell, rotation] = Array.isArray(piece) ? piece : [];
    if (!Object.hasOwn(kinds, kind) || !Array.isArray(cell)) return false;
    const cells = cellsOf([kind, [cell[0], cell[1]], rotation], kinds);
    return cells.length > 0 && cells.every((each) => isOnMap(each, size));
  }
  if (seat !== position.seat || !Array.isArray(pieces) || !pieces.every(fits)) return null;
  return `${pieces.map(([kind]) => kind).sort()}` === `${[...toPlace].sort()}` ? pieces : null;
}

/** The kept cells that this seat can still shoot at.
 * @param {Record<string, unknown>} kept @param {Position} position @returns {Cell[]} */
export function keptAim({ seat, aimed }, position) {
  if (seat !== position.seat || !Array.isArray(aimed)) return [];
  const tried = new Set(position.shots.map(([cell]) => `${cell}`));
  const open = aimed.filter((cell) => isOnMap(cell, position.size) && !tried.has(`${cell}`));
  return [...new Map(open.map((cell) => [`${cell}`, cell])).values()].slice(0, position.shotsDue);
}
