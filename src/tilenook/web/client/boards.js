// What a page asks of a game's board. Each game has its own in `games/NAME/web/board.js`.

import { h, isTaken } from "./dom.js";

/**
 * What a board may ask of its page.
 * @typedef {object} Host
 * @property {(move: string) => Promise<boolean>} play False if refused; the page then says why.
 * @property {(question: unknown) => Promise<any>} ask Null if there is no answer.
 * @property {(text: string) => void} say
 * @property {boolean} inReview
 * @property {boolean} [inPuzzle]
 * @property {string} [verb] What making a move is called, where it is only tried.
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element
 * @property {HTMLElement} [aside] What goes beside the board, or under it on a phone.
 * @property {string} touch How to play it with a finger or a mouse.
 * @property {string} keys How to play it by keyboard.
 * @property {boolean} [marksOverlap] Whether a review must show one move at a time.
 * @property {(position: any, active: boolean, finished?: boolean) => void} show Any position may follow any other.
 * @property {(played: any, better: any) => void} mark
 * @property {() => boolean} [isBusy] Whether a move is half made.
 * @property {(mark: any) => void} hint
 * @property {(event: KeyboardEvent) => boolean} press Whether the key meant something.
 */

const FOLDERS = /** @type {Record<string, string>} */ (
  JSON.parse(document.documentElement.dataset.games ?? "{}")
);

/** @param {string} game @returns {Promise<{createBoard: (host: Host) => Board, picture: () => HTMLElement}>} */
export function loadGame(game) {
  return import(`../../games/${FOLDERS[game]}/web/board.js`);
}

/** @param {Board} board @param {string} [kind] */
export function howToMove({ touch, keys }, kind = "") {
  return [h("p", { class: kind }, touch), h("p", { class: `${kind} for-keyboards` }, keys)];
}

/** @param {AbortSignal} signal @param {(event: KeyboardEvent) => boolean | undefined} press */
export function takeKeys(signal, press) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => !isTaken(event) && press(event) && event.preventDefault();
  document.addEventListener("keydown", listener, { signal });
}
