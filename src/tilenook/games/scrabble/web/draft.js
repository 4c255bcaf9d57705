// The rack's order, and the tiles that are laid but not yet played. No rule is here.

import { BLANK, isPlayedBlank } from "./tiles.js";

/**
 * @typedef {[row: number, column: number]} Square
 * @typedef {{tile: string, square: Square | null, letter: string}} Held `letter` is what it is laid as.
 */

export const SIZE = 15;

export class Draft {
  /** @type {Held[]} */
  rack = [];
  /** @type {Held[]} In the order that they were laid. */
  laid = [];
  /** @type {string[]} */
  board = [];
  /** @type {Square | null} */
  cursor = null;
  across = true;

  /** Tiles that are still held keep their order, and their squares if those are still free.
   * @param {string[]} board @param {string} tiles */
  follow(board, tiles) {
    const drawn = [...tiles];
    this.board = board;
    const isSameRack =
      [...this.rack.map(({ tile }) => tile)].sort().join("") === drawn.toSorted().join("");
    const wasPlayed = this.laid.some(({ square }) => square && this.isOld(square));
    const staying = this.rack.filter((held) => isSameRack || !held.square);
    this.rack = staying.filter(
      ({ tile }) => drawn.includes(tile) && drawn.splice(drawn.indexOf(tile), 1),
    );
    this.rack.push(...drawn.map((tile) => ({ tile, square: null, letter: tile })));
    if (!isSameRack || wasPlayed) this.recall();
    if (wasPlayed) this.cursor = null;
  }

  /** @param {Square} square */
  isOld([row, column]) {
    return (this.board[row]?.[column] ?? ".") !== ".";
  }

  /** @param {Square} square */
  at(square) {
    return this.laid.find((held) => `${held.square}` === `${square}`);
  }

  /** @param {Square} square */
  isFree(square) {
    return Math.max(...square) < SIZE && !this.isOld(square) && !this.at(square);
  }

  /** The first free square at or after this one. @param {Square} square @returns {Square | null} */
  nextFree([row, column]) {
    if (Math.max(row, column) >= SIZE) return null;
    if (this.isFree([row, column])) return [row, column];
    return this.nextFree(this.across ? [row, column + 1] : [row + 1, column]);
  }

  /** A tile for a letter, or else a blank. @param {string} letter */
  find(letter, { blank = isPlayedBlank(letter) } = {}) {
    const free = this.rack.filter(({ square }) => !square);
    return (
      free.find(({ tile }) => !blank && tile === letter) ?? free.find(({ tile }) => tile === BLANK)
    );
  }

  /** @param {Held} held @param {Square} square @param {string} letter */
  lay(held, square, letter = held.letter) {
    this.lift(held);
    const [first] = this.laid;
    if (first?.square && (first.square[0] === square[0] || first.square[1] === square[1]))
      this.across = first.square[0] === square[0];
    Object.assign(held, { square, letter });
    this.laid.push(held);
    this.cursor = this.nextFree(square) ?? square;
  }

  /** @param {Held} held */
  lift(held) {
    this.laid = this.laid.filter((other) => other !== held);
    Object.assign(held, { square: null, letter: held.tile });
  }

  recall() {
    for (const held of this.laid) this.lift(held);
  }

  /** @param {Held} held @param {number} place */
  reorder(held, place) {
    this.rack = this.rack.filter((other) => other !== held).toSpliced(place, 0, held);
  }

  shuffle() {
    for (const [count, held] of [...this.rack].entries())
      this.reorder(held, Math.floor(Math.random() * (count + 1)));
  }
}
