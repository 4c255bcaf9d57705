// What a page asks of a game's board. Each game has its own in `games/NAME/web/board.js`.

import { isTaken } from "./dom.js";
import { h } from "./view.js";

/**
 * What a board may ask of its page. While the server is away, `play` and `ask` stay pending.
 * @typedef {object} Host
 * @property {(move: string) => Promise<boolean>} play False if refused; the page then says why.
 * @property {(question: unknown) => Promise<any>} ask Null if there is no answer.
 * @property {(text: string, tone?: string) => void} say The tone is "bad" for a refusal.
 * @property {(text: string) => void} [lookUp] Offers the words of a text, and then the page's.
 * @property {(draft: string) => void} [keep] Told of each change to a half-made move, as JSON.
 * @property {((place: string) => void) | false} [takePlace] Where moves are typed in a field, it is told the name of a place that is tapped.
 * @property {boolean} inReview
 * @property {boolean} [inGame]
 * @property {boolean} [inPuzzle]
 * @property {boolean} [onlyTries] Whether a move is tried, and not played.
 */

/**
 * @typedef {object} Board
 * @property {HTMLElement} element As `boardElement` makes it.
 * @property {HTMLElement} [aside] What goes beside the board, or under it on a phone.
 * @property {string} touch How to play it with a finger or a mouse.
 * @property {string} keys How to play it by keyboard.
 * @property {boolean} [marksOverlap] Whether a review must show one move at a time.
 * @property {(position: any, active: boolean, finished?: boolean) => void} show Any position may follow any other.
 * @property {(draft: string) => void} [restore] Takes what still fits of a kept draft, after the first `show`.
 * @property {(played: any, better: any) => void} mark
 * @property {() => boolean} [isBusy] Whether a move is half made.
 * @property {() => Promise<string | null>} [laidMove] The move that is laid out, if it is legal.
 * @property {(mark: any) => void} hint
 * @property {(cells: [number, number][]) => void} [point] Marks the cells that a hint points at, until the next `show`.
 * @property {(event: KeyboardEvent) => boolean} press Whether the key meant something.
 */

const FOLDERS = /** @type {Record<string, string>} */ (
  JSON.parse(document.documentElement.dataset.games ?? "{}")
);

/** @param {string} game @returns {Promise<{createBoard: (host: Host) => Board}>} */
export function loadGame(game) {
  return import(`../games/${FOLDERS[game]}/web/board.js`);
}

/** It is apart from the board, to keep the first page light. @param {string} game @returns {Promise<HTMLElement>} */
export async function loadPicture(game) {
  return (await import(`../games/${FOLDERS[game]}/web/picture.js`)).picture();
}

/** A board's dealings with a host whose answers may be slow. */
export class HostLink {
  isPlaying = false;
  /** @type {Promise<any>} */
  lastAsked = Promise.resolve(null);
  lastKept = "";

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  /** Does nothing while another move is on its way. @param {string} move */
  async play(move) {
    if (this.isPlaying) return;
    this.isPlaying = true;
    try {
      await this.host.play(move);
    } finally {
      this.isPlaying = false;
    }
  }

  /** Have a half-made move checked, in place of the last. @param {object | null} question */
  check(question) {
    this.lastAsked = question ? this.host.ask(question) : Promise.resolve(null);
    return this.verdict();
  }

  /** The answer to the last check, even one that is asked meanwhile. @returns {Promise<any>} */
  async verdict() {
    const asked = this.lastAsked;
    const answer = await asked;
    return asked === this.lastAsked ? answer : this.verdict();
  }

  /** The first draft is not sent, or it would replace the one to be restored. @param {object} draft */
  keep(draft) {
    const text = JSON.stringify(draft);
    if (this.lastKept && text !== this.lastKept) this.host.keep?.(text);
    this.lastKept = text;
  }
}

/** A kept draft's fields. Malformed text has none. @param {string} text @returns {Record<string, unknown>} */
export function parseDraft(text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/**
 * A board is a square surface and its controls, which a page's layout may set apart.
 * @param {string} game @param {HTMLElement} surface @param {import("./dom.js").Child[]} controls
 */
export function boardElement(game, surface, ...controls) {
  return h(`div.board.${game}`, h("div.surface", surface), h("div.hand", controls));
}

/** Tell an element's styles its `--width`. Safari 15 has no container units. @param {HTMLElement} element */
export function measured(element) {
  new ResizeObserver(([entry]) =>
    element.style.setProperty("--width", `${entry?.contentRect.width}px`),
  ).observe(element);
  return element;
}

/** Items as a phrase: a, b and c. @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat(document.documentElement.lang).format(items);
}

/** @param {AbortSignal} signal @param {(event: KeyboardEvent) => boolean | undefined} press */
export function takeKeys(signal, press) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => !isTaken(event) && press(event) && event.preventDefault();
  document.addEventListener("keydown", listener, { signal });
}
