// The rack's order, and the tiles that are laid but not yet played. No rule is here.

/**
 * @typedef {[row: number, column: number]} Square
 * @typedef {{tile: string, square: Square | null, letter: string}} Held `letter` is what it is laid as.
 */

export const SIZE = 15;
export const BLANK = "?";

/** A played blank is its letter in lower case. @param {string} tile */
export function isPlayedBlank(tile) {
  return tile !== tile.toUpperCase();
}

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
  /** @type {string | null} The tiles that are marked, while an exchange is being chosen. */
  exchange = null;

  /** Tiles that are still held keep their order, and their squares if those are still free.
   * @param {string[]} board @param {string} tiles */
  follow(board, tiles) {
    const drawn = [...tiles];
    this.board = board;
    const isSameRack = this.holds(tiles);
    const wasPlayed = this.laid.some(({ square }) => square && this.isOld(square));
    const staying = this.rack.filter((held) => isSameRack || !held.square);
    this.rack = staying.filter(
      ({ tile }) => drawn.includes(tile) && drawn.splice(drawn.indexOf(tile), 1),
    );
    this.rack.push(...drawn.map((tile) => ({ tile, square: null, letter: tile })));
    if (!isSameRack || wasPlayed) this.recall();
    if (wasPlayed) this.cursor = null;
  }

  /** The rack, in its order. */
  get tiles() {
    return this.rack.map(({ tile }) => tile).join("");
  }

  /** Each laid tile's row, column and letter. */
  get placement() {
    return this.laid.map(({ square, letter }) => [...(square ?? []), letter]);
  }

  toJSON() {
    return { rack: this.tiles, laid: this.placement, exchange: this.exchange };
  }

  /** Take what still fits of an earlier `toJSON`.
   * @param {Record<string, unknown>} kept @param {string[]} alphabet What a blank may stand for. */
  restore({ rack, laid, exchange }, alphabet) {
    if (typeof rack !== "string") return;
    const rest = [...this.rack];
    const ordered = [...rack].flatMap((tile) => {
      const place = rest.findIndex((held) => held.tile === tile);
      return place < 0 ? [] : rest.splice(place, 1);
    });
    this.rack = [...ordered, ...rest];
    this.place(Array.isArray(laid) ? laid.filter(Array.isArray) : [], alphabet);
    this.exchange = typeof exchange === "string" && this.holds(rack) ? exchange : null;
  }

  /** Lay just these, or those of them that are on the rack and have a free square.
   * @param {any[][]} placement @param {string[]} alphabet */
  place(placement, alphabet) {
    this.recall();
    for (const [row, column, letter] of placement) {
      if (typeof letter !== "string" || !alphabet.includes(letter.toUpperCase())) continue;
      const wanted = isPlayedBlank(letter) ? BLANK : letter;
      const held = this.rack.find(({ tile, square }) => tile === wanted && !square);
      if (held && this.isFree([row, column])) this.lay(held, [row, column], letter);
    }
    this.cursor = null;
  }

  /** Whether the rack is these tiles, in any order. @param {string} tiles */
  holds(tiles) {
    return [...this.tiles].sort().join("") === [...tiles].sort().join("");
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
    const isOnBoard = square.every((line) => Number.isInteger(line) && line >= 0 && line < SIZE);
    return isOnBoard && !this.isOld(square) && !this.at(square);
  }

  /** The first free square at or after this one. @param {Square} square @returns {Square | null} */
  nextFree([row, column]) {
    if (Math.max(row, column) >= SIZE) return null;
    if (this.isFree([row, column])) return [row, column];
    return this.nextFree(this.across ? [row, column + 1] : [row + 1, column]);
  }

  /** A tile for a letter, or else a blank. @param {string} letter @param {boolean} blank */
  find(letter, blank) {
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
    this.rack.splice(this.rack.indexOf(held), 1);
    this.rack.splice(place, 0, held);
  }

  shuffle() {
    for (const [count, held] of [...this.rack].entries())
      this.reorder(held, Math.floor(Math.random() * (count + 1)));
  }
}
